import { accessSync, constants, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from './command.ts';

const FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

function unwritable(path: string, cause: unknown): Error {
  const fault = FAULTS[(cause as { code?: string }).code ?? ''] ?? messageOf(cause);
  return new Error(`${path} cannot be written: ${fault}.`, { cause });
}

/** Refuses, before any work is done, a path that cannot be written or that is an input. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  try {
    accessSync(dirname(path), constants.W_OK);
    const existing = statSync(path, { throwIfNoEntry: false });
    if (!existing) return;
    if (!existing.isFile()) throw new Error('it is not a file');
    accessSync(path, constants.W_OK);
    const same = inputs.map((input) => statSync(input, { throwIfNoEntry: false }));
    if (same.some((input) => input?.ino === existing.ino && input.dev === existing.dev)) {
      throw new Error('it is also an input');
    }
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** A failure leaves whatever was at `path` as it was. */
export function writeWhole(path: string, bytes: Uint8Array): void {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}`);
  try {
    writeFileSync(draft, bytes);
    renameSync(draft, path);
  } catch (cause) {
    rmSync(draft, { force: true });
    throw unwritable(path, cause);
  }
}

#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { bake } from './bake/command.ts';
import { bench } from './bench/command.ts';
import { messageOf, readArguments, type Command } from './command.ts';
import { helpFor, overview } from './help.ts';
import { inspect } from './inspect.ts';
import { clearProgress } from './report.ts';

const COMMANDS: Readonly<Record<string, Command>> = { bake, bench, inspect };
const ASKS_FOR_HELP = ['help', '--help', '-h'];

function version(): string {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

async function main([name, ...args]: string[]): Promise<void> {
  if (name === '--version' || name === '-v') return console.log(version());
  if (name === undefined || ASKS_FOR_HELP.includes(name)) {
    return args.length > 0 ? main([args[0], '--help']) : console.log(overview(COMMANDS));
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new Error(`"${name}" is not a command. These are: ${Object.keys(COMMANDS).join(', ')}.`);
  }
  const command = COMMANDS[name];
  if (args.includes('--help') || args.includes('-h')) return console.log(helpFor(name, command));
  const { files, values } = readArguments(command.options, args);
  await command.run(files, values);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  clearProgress();
  console.error(`surefoot: ${messageOf(error)}`);
  process.exitCode = 1;
}

// Kinds of option. A refusal reads on from the option's name: "--fps must be ...".
import type { Option } from './command.ts';

export type Point = [x: number, y: number, z: number];

/** Metres from the origin beyond which a coordinate is taken for a mistake. */
const FARTHEST = 1e6;

export function toggle(help: string): Option<boolean> {
  return { help, read: (text) => text !== undefined };
}

export function optionalText(placeholder: string, help: string): Option<string | undefined> {
  return { placeholder, help, read: (text) => text };
}

export function required<Value>(
  placeholder: string,
  help: string,
  read: (text: string) => Value,
): Option<Value> {
  return {
    placeholder,
    help: `${help} Required.`,
    read(text) {
      if (text === undefined) throw new Error('is required; add --help for an example');
      return read(text);
    },
  };
}

/** The first choice is the default. */
export function choice<const Word extends string>(words: Word[], help: string): Option<Word> {
  return {
    placeholder: words.join('|'),
    help: `${help} Default: ${words[0]}.`,
    read(text = words[0]) {
      const word = words.find((candidate) => candidate === text);
      if (!word) throw new Error(`must be one of ${words.join(', ')}, not "${text}"`);
      return word;
    },
  };
}

interface Range {
  readonly from: number;
  readonly to: number;
  readonly otherwise: number;
  readonly whole?: boolean;
}

export function numberIn({ from, to, otherwise, whole }: Range, help: string): Option<number> {
  return {
    placeholder: 'N',
    help: `${help} From ${from} to ${to}; default: ${otherwise}.`,
    read(text) {
      const value = text === undefined ? otherwise : toNumber(text);
      if (value >= from && value <= to && (!whole || Number.isInteger(value))) return value;
      const kind = whole ? 'whole number' : 'number';
      throw new Error(`must be a ${kind} from ${from} to ${to}, not "${text}"`);
    },
  };
}

export function toNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text);
}

/** Reads points with spaces between them, each of which looks like `form`, such as "x,y,z". */
export function readPoints(text: string, form: string, fewest: number): number[][] {
  const words = text.replaceAll(/\s*,\s*/g, ',').match(/\S+/g) ?? [];
  const points = words.map((word) => {
    const point = word.split(',').map(toNumber);
    const isWhole = point.length === form.split(',').length;
    if (isWhole && point.every((value) => Math.abs(value) <= FARTHEST)) return point;
    throw new Error(`has "${word}", which is not ${form} in metres within ${FARTHEST / 1000} km`);
  });
  if (points.length >= fewest) return points;
  throw new Error(`needs at least ${fewest} points, in quotes, with spaces between them`);
}

// Units and axes: what a file's numbers mean.
import { Vector3, type Quaternion } from 'three';
import { frameOf, X, Y, Z } from './posing.ts';

/** A direction in a file's own coordinates. */
export type Axis = '+x' | '-x' | '+y' | '-y' | '+z' | '-z';

/** Corrections to what a file says, or the importer works out, about its coordinates. */
export interface SpaceOptions {
  /** The file's unit: by name, or as a number of metres. */
  readonly units?: 'm' | 'cm' | 'mm' | 'in' | number;
  /** The file's axis that points up. */
  readonly up?: Axis;
}

const UNITS = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254 };
/** Metres between which a character's stated size is believed. */
const SMALLEST = 0.1;
const LARGEST = 15;
const PERSON = 1.75;

export function parseUnits(units: SpaceOptions['units']): number | undefined {
  const metres = typeof units === 'string' && Object.hasOwn(UNITS, units) ? UNITS[units] : units;
  if (metres === undefined) return undefined;
  if (typeof metres === 'number' && metres >= 1e-9 && metres <= 1e9) return metres;
  throw new RangeError(`"units" must be m, cm, mm, in or a number of metres, not ${units}.`);
}

export function parseAxis(option: string, axis: Axis | undefined): Vector3 | undefined {
  if (axis === undefined) return undefined;
  const [, sign, letter] = /^([+-]?)([xyz])$/.exec(String(axis).toLowerCase()) ?? [];
  if (!letter) throw new RangeError(`"${option}" must be +x, -x, +y, -y, +z or -z, not ${axis}.`);
  return new Vector3().copy([X, Y, Z]['xyz'.indexOf(letter)]).multiplyScalar(sign === '-' ? -1 : 1);
}

/** The turn from a file's axes to the engine's. A `forward` along `up` is taken as unknown. */
export function uprighting(up: Vector3, forward: Vector3): Quaternion {
  const known = Math.abs(up.dot(forward.clone().normalize())) < 0.9;
  return frameOf(up, known ? forward : new Vector3(0, -up.z, up.y)).invert();
}

/** Metres in a file's unit: what it states, unless that makes a character of an absurd size. */
export function guessUnits(
  size: number,
  stated: number,
  biped: boolean,
  warnings: Set<string>,
): number {
  if (size === 0 || (size * stated >= SMALLEST && size * stated <= LARGEST)) return stated;
  const oddness = (unit: number): number => Math.abs(Math.log((size * unit) / PERSON));
  // Only a person's size is known well enough to tell inches from centimetres.
  const [units] = [1, 0.01, 0.001, 100, 1e4, 1e-4, ...(biped ? [UNITS.in] : [])].sort(
    (a, b) => oddness(a) - oddness(b),
  );
  const [was, now] = [stated, units].map((unit) => Number((size * unit).toPrecision(3)));
  warnings.add(
    `In the file's own units it would measure ${was} m, so it was scaled to ${now} m. ` +
      'Set the "units" option if that is wrong.',
  );
  return units;
}

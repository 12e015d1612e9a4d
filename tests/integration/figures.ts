// Prints the tables of docs/integration.md: npx tsx tests/integration/figures.ts
import { loadCharacter } from 'surefoot';
import { buildMannequin } from '../../src/assets/mannequin/index.ts';
import { courseOf, level, RAMP, randomCourse, STAIRS } from '../feet/courses.ts';
import { driveAlong, ownMixer } from './host.ts';

const gltf = buildMannequin();
const mannequin = await loadCharacter(gltf);
const [flat, ramp, stairs] = [level(8), RAMP, STAIRS].map((pieces) => courseOf(pieces));
const mixed = (feet) => ({ prepare: ownMixer(gltf, 'idle', 'walk'), spawn: { feet } });

async function row(name, course, options) {
  const { sink, skate, steady } = await driveAlong(mannequin, course, options);
  const jolts = [steady.legJolt, steady.hipJolt].map((jolt) => jolt.toFixed(1));
  console.log(`| ${[name, Math.round(sink), Math.round(skate), ...jolts].join(' | ')} |`);
}

await row('Flat, forwards', flat, {});
await row('Flat, backwards', flat, { aside: Math.PI });
await row('Flat, sideways', flat, { aside: Math.PI / 2 });
await row('Flat, positions out by up to 3 cm', flat, { noise: 0.03 });
await row('Flat, 10 positions a second', flat, { rate: 10 });
for (const speed of [0.7, 1.2, 1.8, 4]) await row(`Stairs at ${speed} m/s`, stairs, { speed });
await row('Stairs, backwards', stairs, { aside: Math.PI });
await row('Stairs, sideways', stairs, { aside: Math.PI / 2 });
for (const speed of [1.3, 3, 4, 6]) {
  const courses = Array.from({ length: 10 }, (_, seed) => randomCourse(seed, 'stairs'));
  const walks = await Promise.all(
    courses.map((course) => driveAlong(mannequin, course, { speed })),
  );
  console.log(
    `Uneven steps at ${speed} m/s sink ${walks.map(({ sink }) => Math.round(sink)).join(' ')}`,
  );
}
for (const [name, course] of Object.entries({ Flat: flat, Ramp: ramp, Stairs: stairs })) {
  for (const feet of ['planted', 'reactive']) await row(`${name}, ${feet}`, course, mixed(feet));
}
await row('Stairs at 0.7 m/s, planted', stairs, { ...mixed('planted'), speed: 0.7 });

import { createWorld, disposeWorld, loadMannequin, readProfile, spawn } from 'surefoot';
import { startProfiling, update, wander } from 'surefoot';

const CROWD = 640;

async function walk(threads) {
  const [world, mannequin] = await Promise.all([createWorld({ threads }), loadMannequin()]);
  for (let i = 0; i < CROWD; i++) {
    const position = [2 * (i % 25), 0, 2 * Math.floor(i / 25)];
    wander(world, spawn(world, mannequin, { position }), { centre: position, radius: 5 });
  }
  startProfiling(world);
  for (let tick = 0; tick < 100; tick++) update(world, 1 / 60);
  const { matrices, offset } = world.components.Palette;
  const floats = 12 * mannequin.rig.slotJoints.length;
  const palettes = Array.from(offset.subarray(0, CROWD), (at) => matrices.slice(at, at + floats));
  const profile = readProfile(world);
  disposeWorld(world);
  return { palettes: palettes.join(), profile };
}

window.compareThreads = async () => {
  const [one, two] = [await walk(1), await walk(2)];
  const { threads, whyFewerThreads } = two.profile;
  return {
    isSame: one.palettes === two.palettes,
    helped: threads[1]?.max > 0,
    why: whyFewerThreads,
  };
};

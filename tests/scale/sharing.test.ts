import { describe, expect, it } from 'vitest';
import { levelOf, paletteOf, pixelsOff, watchExactly } from '../../bench/scale/pixels.ts';
import { addSystem, boneMatrix, despawn, disposeWorld, drive, face } from '../../src/index.ts';
import { loadCharacter, loadDog, loadMannequin, lookAt, play } from '../../src/index.ts';
import {
  playLayer,
  readCounts,
  setView,
  slotOf,
  stop,
  update,
  velocityOf,
} from '../../src/index.ts';
import { LAYOUT } from '../../src/wasm/generated.ts';
import { stateOf } from '../../src/world/state.ts';
import { QUATERNIUS, noCorpus } from '../support/corpus.ts';
import { TICK, cameraAt, createCrowd, digest, run } from './support.ts';

const mannequin = await loadMannequin();
const CROWD = 240;
const viewFrom = (distance) => ({ camera: cameraAt(distance), height: 1080 });
const SPEEDS = {
  walks: 1.4,
  runs: 3.5,
  looks: 1.4,
  stands: 0,
  carries: 1.4,
  plays: 0,
  faces: 1,
  driven: 0,
};
const PEOPLE = Object.keys(SPEEDS);

/** Each has one of `roles`. Those who are driven go where a walker of another world does. */
async function mixedCrowd(character, roles, clip, count = CROWD, threads = 1) {
  const roleOf = (index) => roles[index % roles.length];
  const { world, ids } = await createCrowd(character, count, { threads }, (i) => SPEEDS[roleOf(i)]);
  const { world: host } = await createCrowd(character, count, { poses: false }, (i) =>
    roleOf(i) === 'driven' ? 1.4 : 0,
  );
  ids.forEach((id, i) => {
    if (roleOf(i) === 'looks') lookAt(world, id, i % 16 < 8 ? [0, 2, 0] : ids[(i + 100) % count]);
    if (roleOf(i) === 'carries') playLayer(world, id, clip);
    if (roleOf(i) === 'plays') play(world, id, clip, { time: 0.01 * i });
    if (roleOf(i) === 'faces') face(world, id, [0, 0, 0]);
  });
  const tick = () => {
    update(host, TICK);
    const { x, y, z, heading } = host.components.Transform;
    ids.forEach((id, i) => {
      if (roleOf(i) === 'driven')
        drive(world, id, { position: [x[i], y[i], z[i]], heading: i % 16 < 8 ? heading[i] : i });
    });
    update(world, TICK);
  };
  return { world, ids, roleOf, tick };
}

/** The camera backs away until most share, and comes in again. Every change of level is measured, and a sample of the rest. */
async function expectSharingWithinTwoPixels(character, roles, clip, furthest) {
  const { world, ids, roleOf, tick } = await mixedCrowd(character, roles, clip);
  const view = viewFrom(furthest / 4);
  setView(world, view);
  for (let i = 0; i < 40; i++) tick();
  const exact = watchExactly(world, () => ids.filter((_, i) => i % 3 === 0));
  const [steady, changing, sharedRoles, wasShared] = [[], [], new Set(), new Map()];
  for (let step = 0; step < 120; step++) {
    view.camera = cameraAt(furthest * Math.min(1, 0.25 + step / 30, 0.25 + (119 - step) / 30));
    tick();
    for (const [id, palette] of exact) {
      const { isShared } = levelOf(world, id);
      const slot = slotOf(world, id);
      const samples = isShared === (wasShared.get(id) ?? false) ? steady : changing;
      if (samples === changing || (slot + step) % 7 === 0)
        samples.push(pixelsOff(world, id, palette, view) ?? 0);
      if (isShared) sharedRoles.add(roleOf(slot));
      wasShared.set(id, isShared);
    }
  }
  expect(sharedRoles).toEqual(new Set(roles));
  expect(changing.length).toBeGreaterThan(60);
  expect(Math.max(...steady)).toBeGreaterThan(0.5);
  expect(Math.max(...steady)).toBeLessThan(2);
  expect(Math.max(...changing)).toBeLessThan(2);
}

async function farCrowd() {
  const { world, ids } = await createCrowd(mannequin, CROWD, {}, () => 1.2);
  const view = viewFrom(250);
  setView(world, view);
  run(world, 90);
  const sharers = () =>
    ids.filter((id) => stateOf(world).handles.has(id) && levelOf(world, id).isShared);
  return { world, ids, view, sharers };
}

const offsetsOf = (world, ids) =>
  new Set(ids.map((id) => world.components.Palette.offset[slotOf(world, id)]));

describe('shared palettes', () => {
  describe('stay within two pixels, also as they are taken up and left,', () => {
    it('for the mannequin', () => expectSharingWithinTwoPixels(mannequin, PEOPLE, 'guard', 200));

    it('for dogs', async () =>
      expectSharingWithinTwoPixels(await loadDog(), PEOPLE.slice(0, 4), '', 200));

    it.skipIf(noCorpus)('for the Quaternius rig', async () =>
      expectSharingWithinTwoPixels(await loadCharacter(QUATERNIUS), PEOPLE, 'Idle_Torch_Loop', 320),
    );
  });

  it('spare most of a far crowd its poses, and say when each one changes', async () => {
    const { world, ids, sharers } = await farCrowd();
    expect(sharers().length).toBeGreaterThan(0.6 * CROWD);
    expect(offsetsOf(world, sharers()).size).toBeLessThan(sharers().length / 2);
    let solved = 0;
    for (let tick = 0; tick < 20; tick++) {
      const before = ids.map((id) => paletteOf(world, id).slice());
      run(world, 1);
      solved += readCounts(world).solved / 20;
      const unannounced = ids.filter(
        (id, i) =>
          world.components.Palette.changed[slotOf(world, id)] !== stateOf(world).tick &&
          paletteOf(world, id).some((value, at) => value !== before[i][at]),
      );
      expect(unannounced).toEqual([]);
    }
    expect(solved).toBeLessThan(0.08 * CROWD);
  });

  it('are not for one whose gait steps under a standing clip', async () => {
    const { world, ids, sharers } = await farCrowd();
    for (const id of ids) play(world, id, 'talk');
    run(world, 60);
    expect(sharers().filter((id) => Math.hypot(...velocityOf(world, id)) > 0.3)).toEqual([]);
    for (const id of ids) stop(world, id);
    run(world, 240);
    expect(sharers().length).toBeGreaterThan(0.3 * CROWD);
  });

  it('let the gait lag again once one that plays a clip has stopped walking', async () => {
    const { world, ids } = await farCrowd();
    for (const id of ids) play(world, id, 'talk');
    run(world, 60);
    for (const id of ids) stop(world, id);
    run(world, 360);
    const { heap, stores } = stateOf(world);
    const lags = ids.map((id) =>
      heap.read(LAYOUT.Coast, stores.recordsOf(slotOf(world, id)).coast, 'gaitLag'),
    );
    expect(lags.filter((lag) => lag > 0).length).toBeGreaterThan(0.6 * CROWD);
  });

  it("give way to a character's own when a bone is asked for, and leave the others' alone", async () => {
    const { world, sharers } = await farCrowd();
    const [asked, ...others] = sharers();
    const before = others.map((id) => paletteOf(world, id).slice());
    boneMatrix(world, asked, 'rightHand');
    expect(others.map((id) => paletteOf(world, id))).toEqual(before);
    run(world, 2);
    expect(sharers()).not.toContain(asked);
  });

  it.each([
    ['the view is removed', ({ world }) => setView(world, null)],
    [
      'a system works on poses',
      ({ world }) => addSystem(world, { name: 'own', after: 'blending', run() {} }),
    ],
    ['most are despawned', ({ world, ids }) => ids.splice(100).forEach((id) => despawn(world, id))],
    [
      'the camera looks away',
      ({ view }) => (view.camera = cameraAt(250).rotateY(Math.PI)).updateMatrixWorld(),
    ],
  ])('leave everyone a palette of its own when %s', async (_, change) => {
    const crowd = await farCrowd();
    const { world, ids } = crowd;
    const before = ids.map((id) => paletteOf(world, id).slice());
    change(crowd);
    run(world, 1);
    expect(crowd.sharers()).toEqual([]);
    expect(offsetsOf(world, ids).size).toBe(ids.length);
    const view = viewFrom(250);
    expect(Math.max(...ids.map((id, i) => pixelsOff(world, id, before[i], view)))).toBeLessThan(4);
  });

  it('are the same to the bit on threads', async () => {
    const digests = [];
    for (const threads of [1, 3]) {
      const { world, ids, tick } = await mixedCrowd(mannequin, PEOPLE, 'talk', 640, threads);
      setView(world, viewFrom(150));
      for (let i = 0; i < 70; i++) tick();
      expect(ids.filter((id) => levelOf(world, id).isShared).length).toBeGreaterThan(100);
      digests.push(digest(world));
      disposeWorld(world);
    }
    expect(digests[1]).toBe(digests[0]);
  });
});

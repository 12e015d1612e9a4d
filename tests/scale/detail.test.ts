import { CrowdMesh } from 'surefoot/three';
import { OrthographicCamera, Scene, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { levelOf, paletteOf, pixelsOff, watchExactly } from '../../bench/scale/pixels.ts';
import { addSystem, boneMatrix, createWorld, drainEvents, loadCharacter } from '../../src/index.ts';
import {
  loadDog,
  loadMannequin,
  moveTo,
  play,
  reach,
  readCounts,
  setView,
} from '../../src/index.ts';
import { hit, playLayer, spawn, stop, teleport, update, wander } from '../../src/index.ts';
import { stateOf } from '../../src/world/state.ts';
import { STAIRS, courseOf } from '../feet/courses.ts';
import { QUATERNIUS, corpusFile, noCorpus } from '../support/corpus.ts';
import { TICK, cameraAt, createCrowd, digest, run } from './support.ts';

const mannequin = await loadMannequin();
const viewFrom = (distance) => ({ camera: cameraAt(distance), height: 1080 });
const mixedSpeeds = (index) => [0, 0.6, 1, 1.4][index % 4];

function lookingAway() {
  const view = viewFrom(60);
  view.camera.lookAt(0, 0, -100);
  view.camera.updateMatrixWorld();
  return view;
}

function posedOnLastTick(world) {
  const { tick } = stateOf(world);
  return world.components.Palette.changed.filter((changed) => changed === tick).length;
}

/** Gives a function that measures each character against what full detail would have made. */
function watchErrors(world, ids) {
  const exact = watchExactly(world, () => ids);
  return (view) => ids.map((id) => pixelsOff(world, id, exact.get(id), view) ?? 0);
}

/** The camera backs away through every level. `share` of the samples must be within the limit. */
async function expectErrorWithinTwoPixels(character, { share = 1, hasFewerBones = true } = {}) {
  const { world, ids } = await createCrowd(character, 24, {}, mixedSpeeds);
  const clip = character.clips.at(-1).name;
  play(world, ids[0], clip, { speed: -1.5 });
  play(world, ids[4], clip, { loop: false });
  const view = viewFrom(8);
  setView(world, view);
  const levels = [];
  const errorsIn = watchErrors(world, ids);
  const errors = [];
  let posed = 0;
  for (let tick = 0; tick < 200; tick++) {
    view.camera = cameraAt(8 * 1.018 ** tick);
    if (tick === 150) moveTo(world, ids[8], [0, 0, 0]);
    if (tick === 170) play(world, ids[12], clip);
    update(world, TICK);
    if (tick >= 180) posed += posedOnLastTick(world) / (20 * ids.length);
    if (tick % 3 === 0) errors.push(...errorsIn(view));
    levels.push(levelOf(world, ids[1]));
  }
  const worst = errors.sort((a, b) => a - b)[Math.ceil(share * errors.length) - 1];
  expect(worst).toBeGreaterThan(0.3);
  expect(worst).toBeLessThan(2);
  expect(posed).toBeLessThan(0.35);
  expect(levels[0]).toMatchObject({ hasCoarseFeet: false, reuseTime: 0 });
  expect(levels.at(-1)).toMatchObject({ hasCoarseFeet: true, hasFewerBones });
}

describe('level of detail', () => {
  it('keeps the mannequin within two pixels', () => expectErrorWithinTwoPixels(mannequin));
  // Its gaits move every joint, so it has no reduced skeleton.
  it('keeps the dog within two pixels', async () =>
    expectErrorWithinTwoPixels(await loadDog(), { hasFewerBones: false }));

  describe.skipIf(noCorpus)('keeps within two pixels', () => {
    it('the Quaternius rig', async () =>
      expectErrorWithinTwoPixels(await loadCharacter(QUATERNIUS)));

    // On stairs its ankle can pass its hip, and the knee then swings round within one tick.
    it('a knight with very short legs, 999 times in 1,000', async () =>
      expectErrorWithinTwoPixels(await loadCharacter(corpusFile('kaykit/Knight.glb')), {
        share: 0.999,
      }));
  });

  it('poses a played gait on every tick while it gives way to the idle', async () => {
    const { world, ids } = await createCrowd(mannequin, 1, {}, () => 1);
    play(world, ids[0], 'walk');
    setView(world, viewFrom(200));
    run(world, 90);
    stop(world, ids[0]);
    const idleWeight = () => world.components.Playback.weight[0];
    const reuseTimes = [];
    for (let tick = 0; tick < 120; tick++) {
      const before = idleWeight();
      update(world, TICK);
      if (before > 0 && idleWeight() > before && idleWeight() < 1)
        reuseTimes.push(levelOf(world, ids[0]).reuseTime);
    }
    expect(reuseTimes.length).toBeGreaterThan(5);
    expect(Math.max(...reuseTimes)).toBe(0);
  });

  it('reuses the pose of a played gait that has settled on a share of the idle', async () => {
    const { world, ids } = await createCrowd(mannequin, 1, { ground: undefined }, () => 0);
    play(world, ids[0], 'walk');
    moveTo(world, ids[0], [0, 0, 30], { speed: 0.3 });
    setView(world, viewFrom(150));
    run(world, 180);
    expect(world.components.Playback.weight[0]).toBeGreaterThan(0.05);
    expect(levelOf(world, ids[0]).reuseTime).toBeGreaterThan(0);
  });

  it('changes nothing for a character that is large on screen', async () => {
    const digests = [];
    for (const view of [null, { camera: cameraAt(12, 2), height: 1e6 }]) {
      const { world } = await createCrowd(mannequin, 9);
      setView(world, view);
      run(world, 60);
      digests.push(digest(world));
    }
    expect(digests[1]).toBe(digests[0]);
  });

  it('does not flicker between levels at the size where they change', async () => {
    const { world, ids } = await createCrowd(mannequin, 1);
    const camera = new OrthographicCamera(-50, 50, 50, -50, -100, 100);
    const levelAt = (pixelsPerMetre) => {
      setView(world, { camera, height: 100 * pixelsPerMetre });
      run(world, 14);
      const { hasFewerBones, hasCoarseFeet } = levelOf(world, ids[0]);
      return `${hasFewerBones} ${hasCoarseFeet}`;
    };
    let changes = 0;
    for (let size = 200, level = levelAt(size); size > 5; size *= 0.97) {
      if (levelAt(size) === level) continue;
      level = levelAt(size);
      changes++;
      expect(levelAt(size * 1.1)).toBe(level);
    }
    expect(changes).toBeGreaterThan(0);
  });

  it('spreads the poses of a standing crowd over the ticks', async () => {
    const { world } = await createCrowd(mannequin, 200, {}, () => 0);
    setView(world, viewFrom(150));
    run(world, 30);
    const counts = Array.from({ length: 40 }, () => (run(world, 1), posedOnLastTick(world)));
    expect(Math.max(...counts)).toBeLessThan(80);
  });

  it.each([
    ['a goal', (world, id) => reach(world, id, 'rightHand', [0, 2, 0])],
    ['a layer that is fading in', (world, id) => playLayer(world, id, 'wave')],
    ['been hit', (world, id) => hit(world, id, [20, 0, 0])],
  ])('poses on every tick, with every bone, whoever has %s', async (_, add) => {
    const { world, ids } = await createCrowd(mannequin, 2, {}, () => 0);
    setView(world, viewFrom(200));
    run(world, 10);
    add(world, ids[0]);
    run(world, 1);
    expect(ids.map((id) => levelOf(world, id).hasFewerBones)).toEqual([false, true]);
    expect(levelOf(world, ids[0]).reuseTime).toBe(0);
  });

  it("gives a system of the user's every bone", async () => {
    const { world, ids } = await createCrowd(mannequin, 1);
    setView(world, viewFrom(200));
    addSystem(world, { name: 'own', after: 'blending', run() {} });
    run(world, 20);
    expect(levelOf(world, ids[0])).toMatchObject({ hasFewerBones: false, hasCoarseFeet: true });
  });

  it('refuses what is no view, and takes a broken camera for none', async () => {
    const { world } = await createCrowd(mannequin, 4);
    for (const view of [undefined, cameraAt(9), { camera: {}, height: 9 }]) {
      expect(() => setView(world, view)).toThrow(/A view is \{ camera, height \} or null/);
    }
    expect(() => setView(world, { camera: cameraAt(9), height: 0 })).toThrow(/height/);
    const view = lookingAway();
    setView(world, view);
    view.camera.projectionMatrix.elements[0] = NaN;
    run(world, 3);
    expect(readCounts(world)).toEqual({ simulated: 4, drawn: 4, solved: 4 });
  });
});

describe('warped feet', () => {
  /** The camera cuts to afar, and back. Gives every error, and the share who have them on each tick. */
  async function cutAwayAndBack() {
    const { world, ids } = await createCrowd(
      mannequin,
      16,
      { ground: undefined },
      (i) => [1.4, 3][i % 2],
    );
    const view = viewFrom(15);
    setView(world, view);
    run(world, 60);
    const errorsIn = watchErrors(world, ids);
    const [errors, warped] = [[], []];
    for (let tick = 0; tick < 150; tick++) {
      view.camera = cameraAt(tick < 140 ? 110 : 15);
      update(world, TICK);
      errors.push(...errorsIn(view));
      warped.push(ids.filter((id) => levelOf(world, id).hasWarpedFeet).length / ids.length);
    }
    return { errors, warped };
  }

  it('are taken up far away and left near by, within two pixels on every tick', async () => {
    const { errors, warped } = await cutAwayAndBack();
    expect(warped[139]).toBeGreaterThan(0.8);
    expect(warped[140]).toBe(0);
    expect(Math.max(...errors)).toBeLessThan(2);
  });

  it('are not for one who climbs stairs', async () => {
    const { ground, path } = courseOf(STAIRS);
    const world = await createWorld({ ground });
    const id = spawn(world, mannequin, { position: path[0] });
    setView(world, viewFrom(110));
    moveTo(world, id, path.at(-1), { speed: 1.2 });
    const byHeight = [];
    for (let tick = 0; tick < 300; tick++) {
      update(world, TICK);
      byHeight.push([world.components.Transform.y[0], levelOf(world, id).hasWarpedFeet]);
    }
    const top = Math.max(...byHeight.map(([y]) => y));
    const climbing = byHeight.filter(([y]) => y > 0.05 && y < top - 0.05);
    expect(byHeight.some(([, isWarped]) => isWarped)).toBe(true);
    expect(climbing.length).toBeGreaterThan(30);
    expect(climbing.filter(([, isWarped]) => isWarped)).toEqual([]);
  });
});

describe('out of sight', () => {
  it('roots, gaits and events go on, and nobody is posed', async () => {
    const results = [];
    for (const view of [null, lookingAway()]) {
      const { world, ids } = await createCrowd(mannequin, 50, {}, mixedSpeeds);
      setView(world, view);
      moveTo(world, ids[0], [-9, 0, -9]);
      run(world, 300);
      const events = drainEvents(world);
      const count = (type) => events.filter((event) => event.type === type).length;
      const { Transform } = world.components;
      results.push({ Transform, steps: count('footfall'), arrivals: count('arrived'), world });
    }
    const [seen, unseen] = results;
    expect(unseen.Transform).toEqual(seen.Transform);
    expect([seen.arrivals, unseen.arrivals]).toEqual([1, 1]);
    expect(Math.abs(unseen.steps / seen.steps - 1)).toBeLessThan(0.1);
    expect(readCounts(unseen.world)).toEqual({ simulated: 50, drawn: 0, solved: 0 });
    expect(posedOnLastTick(unseen.world)).toBe(0);
  });

  it('a bone is found on demand', async () => {
    const hands = [];
    for (const view of [null, lookingAway(), viewFrom(200)]) {
      const world = await createWorld();
      const id = spawn(world, mannequin, { feet: 'off' });
      wander(world, id, { centre: [0, 0, 0], radius: 5 });
      setView(world, view);
      run(world, 100);
      hands.push(boneMatrix(world, id, 'rightHand'));
    }
    // A gait that nobody watches is advanced in longer strides, so it may be a tick out of phase.
    const [exact, ...others] = hands.map((hand) => new Vector3().fromArray(hand, 12));
    for (const hand of others) expect(hand.distanceTo(exact)).toBeLessThan(0.04);
  });

  it('a layer keeps its time through a change of speed and a teleport', async () => {
    const hands = [];
    for (const view of [null, lookingAway()]) {
      const world = await createWorld();
      const id = spawn(world, mannequin, { feet: 'off' });
      setView(world, view);
      playLayer(world, id, 'wave');
      run(world, 45);
      playLayer(world, id, 'wave', { speed: 0.25 });
      run(world, 40);
      teleport(world, id, [1, 0, 0]);
      run(world, 30);
      hands.push(new Vector3().fromArray(boneMatrix(world, id, 'rightHand'), 12));
    }
    expect(hands[1].distanceTo(hands[0])).toBeLessThan(1e-3);
  });

  it("a light's camera keeps those that it sees posed, even 10 km out", async () => {
    const world = await createWorld();
    const [lit] = [0, 30].map((x) => spawn(world, mannequin, { position: [1e4 + x, 0, 0] }));
    const light = new OrthographicCamera(-5, 5, 5, -5, 1, 50);
    light.position.set(1e4, 20, 0);
    light.lookAt(1e4, 0, 0);
    light.updateMatrixWorld();
    setView(world, { ...lookingAway(), shadows: [light] });
    run(world, 60);
    const [first, second] = world.components.Palette.changed;
    expect([first > 45, second, readCounts(world).drawn]).toEqual([true, 1, 0]);
    teleport(world, lit, [0, 0, 0]);
    run(world, 5);
    expect(world.components.Palette.changed[0]).toBe(61);
  });

  it('a CrowdMesh draws fresh poses for a camera that setView never heard of', async () => {
    const { world, ids } = await createCrowd(mannequin, 16, {}, () => 1);
    setView(world, lookingAway());
    const crowd = new CrowdMesh(world, mannequin, { pixelError: 0 });
    new Scene().add(crowd).updateMatrixWorld();
    const view = viewFrom(70);
    const renderer = {
      isWebGLRenderer: true,
      shadowMap: { enabled: false },
      getDrawingBufferSize: (size) => size.set(1920, 1080),
      getRenderTarget: () => null,
    };
    const errorsIn = watchErrors(world, ids);
    run(world, 50);
    expect(Math.max(...errorsIn(view))).toBeGreaterThan(4);
    let posedToDraw = 0;
    for (let frame = 0; frame < 40; frame++) {
      const before = ids.map((id) => paletteOf(world, id).join());
      crowd.update(view.camera);
      crowd.children[0].onBeforeRender(renderer);
      expect(crowd.stats.drawn).toBe(16);
      expect(Math.max(...errorsIn(view))).toBeLessThan(2);
      posedToDraw += ids.filter((id, i) => paletteOf(world, id).join() !== before[i]).length;
      run(world, 2);
    }
    // After the first frame the ticks keep them fresh, and drawing has nothing to add.
    expect(posedToDraw).toBeLessThan(2 * 16);
  });
});

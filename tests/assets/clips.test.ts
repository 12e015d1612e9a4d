import { AnimationClip, Matrix4, Vector3 } from 'three';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { loadCharacter, loadMannequin } from '../../src/index.ts';
import { clipFor, expectToStandAndWalk, namesOf, partsAt } from './support/measure.ts';
import { strayAtBestPhase, strayFromWalk } from './support/measure.ts';
import {
  durationOf,
  mixamo,
  NAMINGS,
  placeOf,
  poseAt,
  rewrite,
  swung,
  T_POSE,
  take,
} from './support/rewrite.ts';
import { toBvh } from './support/write-bvh.ts';
import { toFbx } from './support/write-fbx.ts';
import { glbFile } from './support/write-gltf.ts';

const CENTIMETRES = new Matrix4().makeScale(100, 100, 100);
const withClips = (...clips) => loadMannequin({ clips });

function mixamoFbx(name, clip, options = {}, format = {}) {
  const model = rewrite({
    rename: mixamo(),
    seed: 7,
    space: CENTIMETRES,
    rest: T_POSE,
    clips: clip ? [clip] : [],
    ...options,
  });
  for (const animation of model.animations) animation.name = 'mixamo.com';
  model.animations.push(new AnimationClip('Take 001', 0, []));
  return new File([toFbx(model, format)], name);
}

describe('Mixamo FBX', () => {
  it.each([false, true])(
    'has one skeleton, and clips named after their files (text: %s)',
    async (text) => {
      const clips = [
        mixamoFbx('Walking.fbx', 'walk', { mesh: false }, { text }),
        mixamoFbx('Running.fbx', 'run'),
      ];
      const character = await loadCharacter(mixamoFbx('Breathing Idle.fbx', 'idle', {}, { text }), {
        clips,
      });
      expect(character.rig.names.slice(1).sort()).toEqual(
        Object.keys(character.rig.humanoid).map(mixamo()).sort(),
      );
      expect(character.rig.height).toBeCloseTo(1.8, 2);
      expect(namesOf(character).slice(0, 3)).toEqual(['Breathing Idle', 'Walking', 'Running']);
      expect(character.locomotion).toMatchObject({ idle: 0, walk: 1, run: 2 });
      expect(character.warnings).toEqual([]);
      expect(strayFromWalk(character)).toBeLessThan(0.006);
    },
  );

  it('plays on the same rig exported as a GLB', async () => {
    const armature = new Matrix4().makeRotationX(Math.PI / 2).scale(new Vector3(0.01, 0.01, 0.01));
    const body = await glbFile(
      'hero.glb',
      rewrite({ rename: mixamo('mixamorig1'), seed: 7, armature, clips: [] }),
    );
    const character = await loadCharacter([
      mixamoFbx('Walking.fbx', 'walk', { mesh: false }),
      body,
    ]);
    expect(character.name).toBe('hero');
    expect(clipFor(character, 'walk').name).toBe('Walking');
    expect(strayFromWalk(character)).toBeLessThan(0.006);
  });

  it.each(['walk', 'get-up-back'])(
    'plays %s from a file that rests on its first frame',
    async (name) => {
      const clips = [mixamoFbx('clip.fbx', name, { mesh: false, rest: poseAt(name, 0) })];
      const character = await loadCharacter(rewrite({ rename: mixamo(), seed: 7, clips: [] }), {
        clips,
      });
      for (const time of [0, 0.4, 0.8]) {
        const parts = partsAt(character, character.clips[0], time);
        for (const part of ['head', 'leftHand', 'rightFoot']) {
          expect(parts[part].distanceTo(placeOf(part, poseAt(name, time)))).toBeLessThan(0.02);
        }
      }
    },
  );

  it('finds textures inside the file and beside it', async () => {
    const png = PNG.sync.write(new PNG({ width: 2, height: 2 }));
    const mapOf = async (...files) => (await loadCharacter(files)).meshes[0].material.map;
    const referring = mixamoFbx('a.fbx', undefined, {}, { texture: true });
    const bytes = new Uint8Array(png);
    expect(
      (await mapOf(mixamoFbx('a.fbx', undefined, {}, { texture: png }))).userData.bytes,
    ).toEqual(bytes);
    expect((await mapOf(referring, new File([png], 'SKIN.png'))).userData.bytes).toEqual(bytes);
    expect(await mapOf(referring)).toBeNull();
  });
});

describe('clip files', () => {
  it('binds a file of nodes with no skin', async () => {
    const file = await glbFile('stroll.glb', rewrite({ mesh: false, clips: [take({ speed: 0 })] }));
    const character = await withClips(file);
    expect(clipFor(character, 'walk').name).toBe('stroll');
    expect(strayFromWalk(character)).toBeLessThan(0.006);
  });

  it('takes the travel out of a walk', async () => {
    const character = await withClips(rewrite({ rename: mixamo(), mesh: false, clips: [take()] }));
    expect(clipFor(character, 'walk').name).toBe('model');
    expect(strayFromWalk(character)).toBeLessThan(0.03);
  });

  it('retargets between other names, axes and rest poses', async () => {
    const source = rewrite({
      rename: NAMINGS.Unreal,
      seed: 8,
      rest: T_POSE,
      clips: ['walk'],
      space: CENTIMETRES,
    });
    const target = rewrite({ rename: NAMINGS.Biped, seed: 9, clips: [] });
    const character = await loadCharacter(target, { clips: [source] });
    expect(character.warnings.join()).toContain('No idle or run clip');
    expect(strayFromWalk(character)).toBeLessThan(0.01);
  });

  it('does not copy keys between bones of one name that are rolled differently', async () => {
    const [source, target] = [
      rewrite({ seed: 10, clips: ['walk'] }),
      rewrite({ seed: 11, clips: [] }),
    ];
    expect(strayFromWalk(await loadCharacter(target, { clips: [source] }))).toBeLessThan(0.006);
  });

  it('keeps planted feet planted on other proportions', async () => {
    const squat = rewrite({ clips: [] });
    for (const side of ['left', 'right']) {
      squat.nodes[`${side}LowerLeg`].position.multiplyScalar(0.6);
      squat.nodes[`${side}UpperLeg`].position.x *= 2;
    }
    const character = await loadCharacter(squat);
    const { speed, period, steps } = character.locomotion.gaits[0];
    const { flat, heelLift } = steps[0].contacts;
    const [early, late] = [flat, heelLift].map(
      (share) => partsAt(character, clipFor(character, 'walk'), share * period).leftFoot,
    );
    late.z += speed * (heelLift - flat) * period;
    expect(heelLift - flat).toBeGreaterThan(0.15);
    expect(late.distanceTo(early)).toBeLessThan(0.015);
    expect(early.y).toBeCloseTo(partsAt(character).leftFoot.y, 2);
  });

  it('prefers a supplied walk to its own, and keeps both', async () => {
    const character = await loadCharacter(rewrite(), {
      clips: [await glbFile('new.glb', rewrite({ clips: ['walk'] }))],
    });
    expect(namesOf(character)).toContain('walk');
    expect(clipFor(character, 'walk').name).toBe('walk (new)');
  });

  it('does not take a drunk walk for a run', async () => {
    const character = await loadCharacter(rewrite({ clips: [{ ...take(), name: 'Drunk Walk' }] }));
    expect(clipFor(character, 'run').name).toBe('run');
  });

  it('lends what a character lacks', async () => {
    const character = await loadCharacter(rewrite({ rename: mixamo(), clips: ['jump'] }));
    expect(namesOf(character)).toEqual([
      'jump',
      'idle',
      'walk',
      'run',
      'fall',
      'land',
      'get-up-front',
      'get-up-back',
    ]);
    expectToStandAndWalk(character);
  });

  it('reports progress that rises to 1', async () => {
    const shares = [];
    const onProgress = ({ share }) => shares.push(share);
    await loadCharacter(mixamoFbx('a.fbx'), { clips: [rewrite({ clips: ['walk'] })], onProgress });
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  });
});

describe('BVH', () => {
  const long = take({ cycles: 4.4, heading: 2.2, start: [3, 0, -5], phase: 0.3 });
  const bvh = (rig, format) =>
    new File(
      [toBvh(rewrite({ rename: mixamo(''), mesh: false, clips: [long], ...rig }), format)],
      '02_01.bvh',
    );

  it.each([
    ['centimetres', {}, {}, 0.03],
    [
      'inches, CRLF and another Euler order',
      {},
      { unit: 0.0254, order: 'YZX', newline: '\r\n' },
      0.03,
    ],
    [
      'position channels on every joint',
      { rename: NAMINGS.Biped },
      { allPositions: true, order: 'XYZ' },
      0.03,
    ],
    ['a T-pose for its zero', { zero: T_POSE }, { order: 'ZYX' }, 0.03],
    ['a zero pose with its legs apart', { zero: swung({ UpperLeg: 0.35 }) }, {}, 0.06],
    [
      'a zero pose on the edges of its feet',
      { zero: swung({ Foot: 0.2 }), drop: ['leftToes', 'rightToes'] },
      {},
      0.035,
    ],
    ['a zero pose that is a heap', { seed: 12 }, {}, 0.06],
    ['Z up', { space: new Matrix4().makeRotationX(Math.PI / 2) }, {}, 0.03],
    ['names that say nothing', { rename: NAMINGS.Hangul }, {}, 0.03],
  ])('cuts the same walk from a take with %s', async (_, rig, format, within) => {
    const character = await withClips(bvh(rig, format));
    const walk = clipFor(character, 'walk');
    expect(walk.name).toBe('02_01 (walk cycle)');
    expect(walk.duration).toBeCloseTo(durationOf('walk'), 1);
    expect(strayAtBestPhase(character)).toBeLessThan(within);
    expect(
      partsAt(character, walk, 0).leftHand.distanceTo(
        partsAt(character, walk, walk.duration).leftHand,
      ),
    ).toBeLessThan(1e-3);
    expectToStandAndWalk(character);
  });

  it.each([0, 0.5])('cuts a cycle from a take of under two, from phase %s', async (phase) => {
    const character = await withClips(bvh({ clips: [take({ cycles: 1.7, phase })] }));
    const walk = clipFor(character, 'walk');
    expect(walk.name).toBe('02_01 (walk cycle)');
    expect(walk.duration).toBeCloseTo(durationOf('walk'), 1);
  });

  it('drops the calibration frame of a raw capture, and steadies its jitter', async () => {
    const still = { name: 'a', duration: 1, at: () => swung({}) };
    const [top, motion] = (await bvh({ clips: [still] }).text()).split(/Frame Time: .*\n/);
    const rows = motion
      .trim()
      .split('\n')
      .map((row, frame) =>
        row
          .split(' ')
          .map((value, i) => +value + (i < 6 ? 0 : frame === 0 ? 40 : frame % 2 ? 2 : -2)),
      );
    const text = `${top}Frame Time: .0083333\n${rows.map((row) => row.join(' ')).join('\n')}`;
    const character = await withClips(new File([text], 'raw.bvh'));
    const clip = character.clips.find(({ name }) => name === 'raw');
    const stray = (frame) => partsAt(character, clip, frame / 120).head.distanceTo(placeOf('head'));
    expect(clip.duration).toBeCloseTo(29 / 120, 4);
    expect(stray(0)).toBeLessThan(0.15);
    expect(Math.max(stray(10), stray(12))).toBeLessThan(0.01);
  });

  it('turns a take that stands still to the front, over the origin', async () => {
    const away = new Matrix4().makeRotationY(2).setPosition(4, 0, 1);
    const at = (time) =>
      Object.fromEntries(
        Object.entries(poseAt('idle', time)).map(([name, m]) => [name, m.premultiply(away)]),
      );
    const character = await withClips(bvh({ clips: [{ name: 'a', duration: 2, at }] }));
    const { leftFoot } = partsAt(
      character,
      character.clips.find(({ name }) => name === '02_01'),
      1,
    );
    expect(
      leftFoot.distanceTo(new Vector3().setFromMatrixPosition(poseAt('idle', 1).leftFoot)),
    ).toBeLessThan(0.04);
  });
});

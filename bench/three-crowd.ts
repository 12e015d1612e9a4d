// The same rig and clips, animated the way a three.js game would.
import * as THREE from 'three';
import { CCDIKSolver } from 'three/addons/animation/CCDIKSolver.js';
import type { Character } from '../src/rig/character.ts';
import type { Clip, Track } from '../src/rig/clip.ts';
import { PATH_OFFSET, sampleTrack, widthOf } from '../src/rig/evaluate.ts';
import { JOINT_STRIDE, MATRIX_STRIDE, ROTATION, SCALE, type Rig } from '../src/rig/rig.ts';

const PROPERTY = { translation: 'position', rotation: 'quaternion', scale: 'scale' } as const;
const CONSTANT = 1e-5;
/** Few, and with no rays or steering, so that the comparison favours three.js. */
const CCD_ITERATIONS = 2;
/** Metres by which each foot is raised, in place of a ray's answer. */
const GROUND_HEIGHT = 0.05;

function isConstant(track: Track): boolean {
  const width = widthOf(track);
  return track.values.every((value, i) => Math.abs(value - track.values[i % width]) < CONSTANT);
}

function movingTracksOf({ name, duration, tracks }: Clip): THREE.AnimationClip {
  const moving = tracks.filter((track) => !isConstant(track));
  const converted = moving.map((track) => {
    const { joint, path, times } = track;
    const key = new Float32Array(widthOf(track));
    const values = [...times].flatMap((time) => Array.from(sampleTrack(key, track, time)));
    const Kind = path === 'rotation' ? THREE.QuaternionKeyframeTrack : THREE.VectorKeyframeTrack;
    return new Kind(`joint${joint}.${PROPERTY[path]}`, times, values);
  });
  return new THREE.AnimationClip(name, duration, converted);
}

/** The rest pose, with what the dropped tracks held. */
function basePose(rig: Rig, clip: Clip): Float32Array {
  const pose = rig.rest.slice();
  for (const track of clip.tracks.filter(isConstant)) {
    sampleTrack(pose.subarray(track.joint * JOINT_STRIDE + PATH_OFFSET[track.path]), track, 0);
  }
  return pose;
}

function createMember(
  rig: Rig,
  pose: Float32Array,
  clips: THREE.AnimationClip[],
  time: number,
  solvesLegs: boolean,
): (dt: number) => void {
  const root = new THREE.Group();
  const bones = rig.names.map((_, joint) => {
    const bone = new THREE.Bone();
    bone.name = `joint${joint}`;
    bone.position.fromArray(pose, joint * JOINT_STRIDE);
    bone.quaternion.fromArray(pose, joint * JOINT_STRIDE + ROTATION);
    bone.scale.fromArray(pose, joint * JOINT_STRIDE + SCALE);
    return bone;
  });
  rig.parents.forEach((parent, joint) => (bones[parent] ?? root).add(bones[joint]));
  const binds = bones.map((_, i) =>
    new THREE.Matrix4().fromArray(rig.inverseBinds, i * MATRIX_STRIDE),
  );
  const skeleton = new THREE.Skeleton(bones, binds);

  const targets = rig.legs.map(() => new THREE.Bone());
  const solver = new CCDIKSolver(
    { skeleton: { bones: [...bones, ...targets] } } as THREE.SkinnedMesh,
    rig.legs.map(({ hip, knee, ankle }, side) => ({
      target: bones.length + side,
      effector: ankle,
      links: [{ index: knee }, { index: hip }],
      iteration: CCD_ITERATIONS,
    })),
  );
  const mixer = new THREE.AnimationMixer(root);
  for (const clip of clips)
    mixer
      .clipAction(clip)
      .setEffectiveWeight(1 / clips.length)
      .play();
  mixer.update(time);

  const ankle = new THREE.Vector3();
  return (dt) => {
    mixer.update(dt);
    root.updateMatrixWorld();
    for (let side = 0; solvesLegs && side < targets.length; side++) {
      ankle.setFromMatrixPosition(bones[rig.legs[side].ankle].matrixWorld);
      targets[side].matrixWorld.setPosition(ankle.x, ankle.y + GROUND_HEIGHT, ankle.z);
    }
    if (solvesLegs) solver.update();
    skeleton.update();
  };
}

/** Gives the function that ticks them all: two blended clips, CCD on the legs, and a palette. */
export function createThreeCrowd(
  character: Character,
  count: number,
  solvesLegs = true,
): (dt: number) => void {
  const { rig, locomotion } = character;
  const chosen = [locomotion.walk, locomotion.run].map((clip) => character.clips[clip]);
  if (rig.legs.length === 0 || !chosen.every(Boolean)) {
    throw new Error(`${character.name} needs two legs, a walk and a run to be compared.`);
  }
  const clips = chosen.map(movingTracksOf);
  const pose = basePose(rig, chosen[0]);
  const members = Array.from({ length: count }, (_, i) =>
    createMember(rig, pose, clips, i / count, solvesLegs),
  );
  return (dt) => {
    for (const tick of members) tick(dt);
  };
}

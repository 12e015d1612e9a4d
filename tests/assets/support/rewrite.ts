// Rebuilds the mannequin as other tools would have rigged it. Every variant moves alike.
import * as THREE from 'three';
import { buildMannequin } from '../../../src/assets/mannequin/index.ts';
import { seededRandom } from '../../support/random.ts';

const { Matrix4, Quaternion, Vector3 } = THREE;
const FPS = 30;

const original = buildMannequin();
const body = original.scene.getObjectByName('body');
const { bones } = body.skeleton;
const worldNow = () => {
  original.scene.updateMatrixWorld(true);
  return Object.fromEntries(bones.map((bone) => [bone.name, bone.matrixWorld.clone()]));
};
const BIND = worldNow();

/** The world matrix of each of the mannequin's bones at a time in a clip. */
export function poseAt(name, time) {
  const mixer = new THREE.AnimationMixer(original.scene);
  mixer.clipAction(original.animations.find((clip) => clip.name === name)).play();
  mixer.setTime(time);
  const pose = worldNow();
  mixer.stopAllAction();
  return pose;
}

/** The bind pose with some limbs swung sideways, by radians. */
export function swung(angles) {
  const saved = bones.map((bone) => bone.quaternion.clone());
  for (const [part, angle] of Object.entries(angles)) {
    original.scene.getObjectByName(`left${part}`).rotateZ(angle);
    original.scene.getObjectByName(`right${part}`).rotateZ(-Number(angle));
  }
  const pose = worldNow();
  bones.forEach((bone, i) => bone.quaternion.copy(saved[i]));
  return pose;
}

export const placeOf = (name, pose = BIND) => new Vector3().setFromMatrixPosition(pose[name]);
export const durationOf = (name) => original.animations.find((c) => c.name === name).duration;
const arm = placeOf('leftLowerArm').sub(placeOf('leftUpperArm'));
export const T_POSE = swung({ UpperArm: Math.atan2(-arm.y, arm.x) });

/** Renames by a table, in which `#` stands for the side. */
export function namedLike(table, [left, right], prefix = '') {
  return (name) => {
    const [, side, part] = /^(left|right)?(.*)$/.exec(name);
    return prefix + (table[part] ?? name).replace('#', side === 'left' ? left : right);
  };
}

const PARTS =
  'hips spine chest upperChest neck head Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes';
const table = (names) =>
  Object.fromEntries(PARTS.split(' ').map((part, i) => [part, names.split(',')[i]]));
export const mixamo = (prefix = 'mixamorig:') =>
  namedLike(
    table(
      'Hips,Spine,Spine1,Spine2,Neck,Head,#Shoulder,#Arm,#ForeArm,#Hand,#UpLeg,#Leg,#Foot,#ToeBase',
    ),
    ['Left', 'Right'],
    prefix,
  );
export const NAMINGS = {
  Mixamo: mixamo(),
  'Ready Player Me': mixamo(''),
  Unreal: namedLike(
    table(
      'pelvis,spine_01,spine_02,spine_03,neck_01,head,clavicle_#,upperarm_#,lowerarm_#,hand_#,thigh_#,calf_#,foot_#,ball_#',
    ),
    ['l', 'r'],
  ),
  Rigify: namedLike(
    table(
      'spine,spine.001,spine.002,spine.003,spine.004,spine.006,shoulder.#,upper_arm.#,forearm.#,hand.#,thigh.#,shin.#,foot.#,toe.#',
    ),
    ['L', 'R'],
    'DEF-',
  ),
  Biped: namedLike(
    table(
      'Pelvis,Spine,Spine1,Spine2,Neck,Head,# Clavicle,# UpperArm,# Forearm,# Hand,# Thigh,# Calf,# Foot,# Toe0',
    ),
    ['L', 'R'],
    'Bip01 ',
  ),
  VRoid: namedLike(
    table(
      'C_Hips,C_Spine,C_Chest,C_UpperChest,C_Neck,C_Head,#_Shoulder,#_UpperArm,#_LowerArm,#_Hand,#_UpperLeg,#_LowerLeg,#_Foot,#_ToeBase',
    ),
    ['L', 'R'],
    'J_Bip_',
  ),
  'joint names': namedLike(
    table(
      'Pelvis,Spine1,Spine2,Spine3,Neck,Head,#_Collar,#_Shoulder,#_Elbow,#_Wrist,#_Hip,#_Knee,#_Ankle,#_Foot',
    ),
    ['L', 'R'],
  ),
  Hangul: (name) => `뼈 ${bones.findIndex((bone) => bone.name === name)}`,
};

function jointsOf({ parents = {}, extra = [], drop = [] }) {
  return [
    ...bones.map(({ name, parent }) => ({ name, parent: parent.name, follows: name })),
    ...extra,
  ]
    .filter(({ name }) => !drop.includes(name))
    .map((joint) => ({ ...joint, parent: parents[joint.name] ?? joint.parent }));
}

function skinned(joints, nodes, space, hasBone) {
  const geometry = body.geometry.clone().applyMatrix4(space);
  const indices = geometry.attributes.skinIndex.array;
  indices.forEach((old, i) => {
    const { name } = hasBone(bones[old].name) ? bones[old] : bones[old].parent;
    indices[i] = joints.findIndex((joint) => joint.name === name);
  });
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial());
  mesh.name = 'body';
  mesh.bind(new THREE.Skeleton(joints.map(({ name }) => nodes[name])), new Matrix4());
  return mesh;
}

/**
 * `space` moves the whole world, and `armature` is a node above the bones that they make up for.
 * Bone axes are random with `seed`, or else unturned in the pose `zero`. `extra` bones follow one
 * of the mannequin's. A clip is the name of one of the mannequin's, or { name, duration, at }.
 */
export function rewrite(options = {}) {
  const { rename = (name) => name, space = new Matrix4(), armature = new Matrix4() } = options;
  const { seed, zero = BIND, rest = BIND, clips = ['walk'], mesh = true } = options;
  const joints = jointsOf(options);
  const random = seededRandom(seed ?? 0);
  const scale = armature.getMaxScaleOnAxis() / space.getMaxScaleOnAxis();
  const offsets = joints.map(({ follows, at = placeOf(follows) }) => {
    const axes = new Quaternion().setFromRotationMatrix(zero[follows]).invert();
    if (seed !== undefined) axes.set(...[0, 0, 0, 0].map(() => random(-1, 1))).normalize();
    const place = at.clone().applyMatrix4(BIND[follows].clone().invert());
    return new Matrix4().compose(place, axes, new Vector3().setScalar(scale));
  });

  const top = new THREE.Group();
  top.name = 'Armature';
  top.applyMatrix4(armature);
  const scene = new THREE.Group().add(top);
  const nodes = Object.fromEntries(
    joints.map(({ name }) => [name, Object.assign(new THREE.Bone(), { name: rename(name) })]),
  );
  for (const { name, parent } of joints) (nodes[parent] ?? top).add(nodes[name]);
  const apply = (pose) => {
    const world = Object.fromEntries(
      joints.map(({ name, follows }, i) => [
        name,
        space.clone().multiply(pose[follows]).multiply(offsets[i]),
      ]),
    );
    for (const { name, parent } of joints) {
      const { position, quaternion, scale: size } = nodes[name];
      (world[parent] ?? armature)
        .clone()
        .invert()
        .multiply(world[name])
        .decompose(position, quaternion, size);
    }
    scene.updateMatrixWorld(true);
  };

  const animations = clips.map((clip) => {
    const { name, duration, at } =
      typeof clip !== 'string'
        ? clip
        : { name: clip, duration: durationOf(clip), at: (time) => poseAt(clip, time) };
    const steps = Math.round(duration * FPS);
    const times = Array.from({ length: steps + 1 }, (_, i) => (duration * i) / steps);
    const keys = times.map((time) => {
      apply(at(time));
      return Object.values(nodes).map((node) => [[...node.position], [...node.quaternion]]);
    });
    const tracks = Object.values(nodes).flatMap(({ uuid }, j) => [
      new THREE.VectorKeyframeTrack(
        `${uuid}.position`,
        times,
        keys.flatMap((key) => key[j][0]),
      ),
      new THREE.QuaternionKeyframeTrack(
        `${uuid}.quaternion`,
        times,
        keys.flatMap((key) => key[j][1]),
      ),
    ]);
    return new THREE.AnimationClip(name, duration, tracks);
  });
  apply(BIND);
  if (mesh) scene.add(skinned(joints, nodes, space, (name) => name in nodes));
  apply(rest);
  return { scene, animations, nodes };
}

/** Several steps across the floor, from and to the middle of a cycle. */
export function take({ cycles = 1, heading = 0, start = [0, 0, 0], phase = 0, speed = 1.3 } = {}) {
  const period = durationOf('walk');
  const at = (time) => {
    const carried = new Matrix4()
      .makeRotationY(heading)
      .setPosition(...start)
      .multiply(new Matrix4().makeTranslation(0, 0, speed * time));
    const pose = poseAt('walk', time + phase * period);
    for (const matrix of Object.values(pose)) matrix.premultiply(carried);
    return pose;
  };
  return { name: 'animation', duration: cycles * period, at };
}

// A stand-in for a game that moves a character itself.
import { createWorld, drive, spawn } from 'surefoot';
import { linkModel } from 'surefoot/three';
import { AnimationClip, AnimationMixer, MathUtils } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { figuresOf, recorder } from '../feet/measure.ts';
import { seededRandom } from '../support/random.ts';

/**
 * Stands, goes along a course at a steady `speed`, and stands again. It faces `aside` radians off
 * its way, takes `ramp` seconds to start and stop, tells of its position `rate` times a second, and
 * is out by up to `noise` metres.
 */
export async function driveAlong(character, course, options = {}) {
  const { speed = 1.2, aside = 0, ramp = 0.25, rate, noise = 0, dt = 1 / 60, prepare } = options;
  const { ground, clearance, pointAt, path } = course;
  const metres = Math.hypot(path[1][0] - path[0][0], path[1][2] - path[0][2]);
  const way = Math.atan2(path[1][0] - path[0][0], path[1][2] - path[0][2]);
  const heading = way - aside;
  // The path may cross the course's outline at a slant.
  const slant = way - Math.atan2(pointAt(1)[0] - path[0][0], pointAt(1)[2] - path[0][2]);
  const placeAt = (gone) => pointAt(gone * Math.cos(slant), gone * Math.sin(slant));
  const world = await createWorld({ capacity: 1, ground });
  const entity = spawn(world, character, {
    position: path[0],
    heading,
    phase: 0,
    ...options.spawn,
  });
  const { frames, tick } = recorder(world, entity, character, clearance);
  const eachTick = prepare?.(world, entity);
  const random = seededRandom(1);
  const [start, stop] = [1, 1 + metres / speed];
  const since = (seconds) =>
    seconds < ramp ? Math.max(seconds, 0) ** 2 / (2 * ramp || 1) : seconds - ramp / 2;
  const goneAt = (time) => speed * (since(time - start) - since(time - stop));

  for (let time = 0; time < stop + 2;) {
    const step = typeof dt === 'function' ? dt() : dt;
    time += step;
    const told = rate ? Math.floor(time * rate) / rate : time;
    const position = placeAt(goneAt(told)).map((value) => value + random(-noise, noise));
    drive(world, entity, { position, heading: heading + random(-noise, noise) });
    eachTick?.(step, (goneAt(time) - goneAt(time - step)) / step);
    tick(step);
  }
  const steady = frames.filter(({ time }) => time > start + 1 && time < stop);
  return {
    ...figuresOf(frames, character),
    steady: figuresOf(steady, character),
    frames,
    world,
    entity,
  };
}

/** On open ground: `steer` gives the velocity, heading and height for a time. */
export async function driveBy(character, seconds, steer, dt = 1 / 60) {
  const world = await createWorld({ capacity: 1 });
  const entity = spawn(world, character, { phase: 0 });
  const { frames, tick } = recorder(world, entity, character);
  const position = [0, 0, 0];
  for (let time = 0; time < seconds; time += dt) {
    const { x = 0, z = 0, heading = 0, y = 0, grounded } = steer(time, world, entity);
    position.splice(0, 3, position[0] + x * dt, y, position[2] + z * dt);
    drive(world, entity, { position, heading, grounded });
    tick(dt);
  }
  return { ...figuresOf(frames, character), frames, world, entity };
}

/** For `prepare`: a game's own mixer, which fades from an idle to one gait as it gets going. */
export function ownMixer({ scene, animations }, idleName, gaitName, timeScale = 1) {
  return (world, entity) => {
    const model = clone(scene);
    const mixer = new AnimationMixer(model);
    const [idle, gait] = [idleName, gaitName].map((name) =>
      mixer.clipAction(AnimationClip.findByName(animations, name)).play(),
    );
    gait.setEffectiveTimeScale(timeScale).weight = 0;
    linkModel(world, entity, model, { mixer });
    return (dt, speed) => {
      gait.weight = MathUtils.damp(gait.weight, Number(speed > 0.3), 10, dt);
      idle.weight = 1 - gait.weight;
      mixer.update(dt);
    };
  };
}

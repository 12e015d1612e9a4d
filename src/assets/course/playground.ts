import { Group, MathUtils, PlaneGeometry, type BufferGeometry, type Object3D } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { scatter } from './scatter.ts';
import { block, flight, levelMesh, slope, solid, type Placement, type Stretch } from './solids.ts';

const HALF = 25;
const RISER = 0.17;
const TREAD = 0.28;

/** One of the lanes, 3 m wide, that lie side by side ahead of the start. */
function lane(x: number): Placement {
  return { along: 'z', start: 4, across: [x - 1.5, x + 1.5] };
}

function ramp(x: number, degrees: number): BufferGeometry {
  return solid(lane(x), [slope(degrees, 1.2), [2, 0], slope(degrees, -1.2)]);
}

function stairs(): BufferGeometry {
  return solid(lane(0), [...flight(8, RISER, TREAD), [3, 0], ...flight(8, -RISER, TREAD)]);
}

function unevenSteps(): BufferGeometry {
  const rises = [0.1, 0.2, 0.08, 0.22, 0.14, -0.09, 0.18, -0.2, -0.12, -0.21, -0.08, -0.22];
  const treads = [0.55, 0.34, 0.8, 0.4, 0.9, 0.6, 1.4, 0.36, 0.7, 0.45, 0.62];
  const top = rises.flatMap((rise, i): Stretch[] =>
    i
      ? [
          [treads[i - 1], 0],
          [0, rise],
        ]
      : [[0, rise]],
  );
  return solid(lane(-4.5), top);
}

function kerbs(): BufferGeometry {
  return mergeGeometries(
    [0.06, 0.12, 0.18, 0.24].map((height, i) =>
      block([-10.5, -7.5], [4 + 2.6 * i, 5.3 + 2.6 * i], height),
    ),
  );
}

function roughGround(): BufferGeometry {
  const [side, cells] = [10, 20];
  const geometry = new PlaneGeometry(side, side, cells, cells).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)];
    const inset = side / 2 - Math.max(Math.abs(x), Math.abs(z));
    const mound = 0.2 + 0.16 * Math.sin(1.3 * x + 1) * Math.sin(1.1 * z);
    const height = (mound + 0.14 * scatter(i, 0, 0)) * MathUtils.smoothstep(inset, -0.3, 1.5);
    position.setY(i, inset > 0 ? height : -0.01);
  }
  const faceted = geometry.translate(-17.5, 0, 9).toNonIndexed();
  faceted.computeVertexNormals();
  return faceted;
}

/** Stairs up, a span with 2.5 m of headroom, and a ramp down. */
function bridge(): BufferGeometry {
  const across = [-12, -9] as const;
  const [risers, west, east, pier] = [16, -16, -11, 1];
  const height = risers * RISER;
  const foot = west - pier - (risers - 1) * TREAD;
  return mergeGeometries([
    solid({ along: 'x', start: foot, across }, [...flight(risers, RISER, TREAD), [pier, 0]]),
    block([west, east], across, height - 2.5, 2.5),
    solid({ along: 'x', start: east, across }, [[0, height], [pier, 0], slope(22, -height)]),
  ]);
}

function ledge(): BufferGeometry {
  return solid({ along: 'x', start: -12, across: [17, 21] }, [slope(15, 1.5), [7, 0]]);
}

/** 2 m high, along the edge of the clear yard, with stairs at one end. */
function deck(): BufferGeometry {
  return solid({ along: 'z', start: -16, across: [18, 22] }, [
    [0, 2],
    [12, 0],
    ...flight(12, -2 / 12, TREAD),
  ]);
}

function walls(): BufferGeometry {
  const inner = HALF - 0.4;
  return mergeGeometries([
    block([-17, -10], [-3.4, -3], 2),
    block([-17, -16.6], [-3, 0.5], 2),
    block([-8, -2], [-19.4, -19], 2),
    block([0, 5], [-19.4, -19], 2),
    block([-HALF, HALF], [-HALF, -inner], 1),
    block([-HALF, HALF], [inner, HALF], 1),
    block([-HALF, -inner], [-inner, inner], 1),
    block([inner, HALF], [-inner, inner], 1),
  ]);
}

/**
 * A level to try characters on: 50 m square, flat at y = 0 around the origin. Towards +Z lie
 * stairs, ramps of 10, 20 and 30 degrees, uneven steps, kerbs, rough ground and a ledge; towards
 * -Z, a bridge, walls, and an empty yard (x 8 to 18, z -16 to -4) beside a deck 2 m high.
 * Each part is a named mesh.
 */
export function buildCourse(): Object3D {
  const floor = new PlaneGeometry(2 * HALF, 2 * HALF, 10, 10).rotateX(-Math.PI / 2);
  const ground = levelMesh('ground', floor, 0xb9c0b4);
  ground.castShadow = false;
  const course = new Group().add(
    ground,
    levelMesh('stairs', stairs(), 0xe0a06a),
    levelMesh('ramp-10', ramp(4.5, 10), 0x8cc5c0),
    levelMesh('ramp-20', ramp(9, 20), 0x68aab8),
    levelMesh('ramp-30', ramp(13.5, 30), 0x568bb3),
    levelMesh('uneven-steps', unevenSteps(), 0xd98673),
    levelMesh('kerbs', kerbs(), 0xe6cb7e),
    levelMesh('rough-ground', roughGround(), 0x8fb273),
    levelMesh('bridge', bridge(), 0xc79b78),
    levelMesh('ledge', ledge(), 0xa698c4),
    levelMesh('deck', deck(), 0x8ea3bd),
    levelMesh('walls', walls(), 0xe4ded2),
  );
  course.name = 'course';
  return course;
}

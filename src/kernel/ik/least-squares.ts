// One step of weighted least squares within the joints' ranges:
//   step = pull + W J' (J W J' + damping)^-1 (error - J pull)
import { itemAt, setItem, setVector, vectorAt } from '../math/memory';
import { clamp, most } from '../math/scalar';
import { addScaled, dot, scale, xOf, yOf, zOf } from '../math/vector';
import { columnCount, entryAt } from './columns';
import { clearRow, rowOf, solveDefinite, solveSingular } from './linear';
import { Column, blockAt, columnAt, gram, rightSide, solution } from './workspace';

/** Radians. Beyond this the Jacobian says little about where a step leads. */
const LONGEST_STEP: f32 = 0.7;
const RANGE_PASSES: i32 = 4;

// inline
function addTo(row: usize, block: i32, value: v128, factor: f32): void {
  setVector(row, block, addScaled(vectorAt(row, block), value, factor));
}

// inline
function addColumn(column: Column): void {
  for (let first = 0; first < column.entryCount; first++) {
    const entry = entryAt(column, first);
    addTo(rightSide, entry.block, entry.effect, -column.pull);
    if (column.blocked) continue;
    const weighted = scale(entry.effect, column.mobility);
    const row = 4 * entry.block;
    for (let second = first; second < column.entryCount; second++) {
      const other = entryAt(column, second);
      addTo(rowOf(gram, row), other.block, other.effect, xOf(weighted));
      addTo(rowOf(gram, row + 1), other.block, other.effect, yOf(weighted));
      addTo(rowOf(gram, row + 2), other.block, other.effect, zOf(weighted));
    }
  }
}

function buildSystem(blockCount: i32, damped: bool): void {
  for (let row = 0; row < 4 * blockCount; row++) {
    clearRow(rowOf(gram, row), blockCount);
    if (damped) setItem<f32>(rowOf(gram, row), row, blockAt(row >> 2).damping);
  }
  for (let block = 0; block < blockCount; block++)
    setVector(rightSide, block, blockAt(block).error);
  for (let index = 0; index < columnCount; index++) addColumn(columnAt(index));
}

/** Stops each column that would leave its range at the end of it. Returns whether any did. */
function readSteps(): bool {
  let anyBlocked = false;
  for (let index = 0; index < columnCount; index++) {
    const column = columnAt(index);
    if (column.blocked) continue;
    let push: f32 = 0;
    for (let at = 0; at < column.entryCount; at++) {
      const entry = entryAt(column, at);
      push += dot(entry.effect, vectorAt(solution, entry.block));
    }
    const wanted = column.pull + column.mobility * push;
    column.step = clamp(wanted, column.roomBelow, column.roomAbove);
    if (abs<f32>(column.step - wanted) < 1e-5) continue;
    column.blocked = true;
    column.pull = column.step;
    anyBlocked = true;
  }
  return anyBlocked;
}

/** Changes the angles, and returns the largest change in radians. */
export function takeStep(blockCount: i32, damped: bool): f32 {
  // What a blocked joint cannot give is asked of the others.
  for (let pass = 0; pass < RANGE_PASSES; pass++) {
    buildSystem(blockCount, damped);
    if (damped) solveDefinite(blockCount);
    else solveSingular(blockCount);
    if (!readSteps()) break;
  }
  let largest: f32 = 0;
  for (let index = 0; index < columnCount; index++) {
    largest = most(largest, abs<f32>(columnAt(index).step));
  }
  const share = LONGEST_STEP / most(largest, LONGEST_STEP);
  for (let index = 0; index < columnCount; index++) {
    const column = columnAt(index);
    store<f32>(column.value, itemAt<f32>(column.value, 0) + column.step * column.rate * share);
  }
  return largest * share;
}

// Solves `gram * solution = rightSide` for a symmetric matrix given by its upper triangle.
// Rows and columns come in blocks of four, of which the last is padding.
import { VECTOR_BYTES, itemAt, setItem, setVector, vectorAt } from '../math/memory';
import { most } from '../math/scalar';
import { addScaled, dot, scale, zero } from '../math/vector';
import { ROW_BYTES, eigenvectors, gram, rightSide, solution } from './workspace';

const JACOBI_SWEEPS: i32 = 6;
/** Eigenvalues below this share of the largest are rounding error, and count as zero. */
const RANK_TOLERANCE: f32 = 1e-6;

// inline
export function rowOf(matrix: usize, row: i32): usize {
  return matrix + <usize>(row * ROW_BYTES);
}

// inline
function isPadding(row: i32): bool {
  return (row & 3) === 3;
}

// inline
export function clearRow(row: usize, blockCount: i32): void {
  for (let block = 0; block < blockCount; block++) setVector(row, block, zero());
}

// inline
function addToRow(row: usize, other: usize, factor: f32, from: i32, to: i32): void {
  for (let at = <usize>(from * VECTOR_BYTES); at < <usize>(to * VECTOR_BYTES); at += VECTOR_BYTES) {
    v128.store(row + at, addScaled(v128.load(row + at), v128.load(other + at), factor));
  }
}

// inline
function dotRows(a: usize, b: usize, from: i32, to: i32): f32 {
  let sum: f32 = 0;
  for (let block = from; block < to; block++) sum += dot(vectorAt(a, block), vectorAt(b, block));
  return sum;
}

/** By elimination, which needs no pivoting once damping has made the matrix positive definite. */
export function solveDefinite(blockCount: i32): void {
  const size = 4 * blockCount;
  for (let pivot = 0; pivot < size; pivot++) {
    if (isPadding(pivot)) continue;
    const pivotRow = rowOf(gram, pivot);
    const reciprocal: f32 = 1 / most(itemAt<f32>(pivotRow, pivot), 1e-12);
    const known = itemAt<f32>(rightSide, pivot);
    for (let row = pivot + 1; row < size; row++) {
      const factor = -itemAt<f32>(pivotRow, row) * reciprocal;
      if (factor === 0) continue;
      addToRow(rowOf(gram, row), pivotRow, factor, row >> 2, blockCount);
      setItem<f32>(rightSide, row, itemAt<f32>(rightSide, row) + factor * known);
    }
    setItem<f32>(pivotRow, pivot, reciprocal);
  }
  clearRow(solution, blockCount);
  for (let row = size - 2; row >= 0; row--) {
    if (isPadding(row)) continue;
    const values = rowOf(gram, row);
    const left = itemAt<f32>(rightSide, row) - dotRows(values, solution, row >> 2, blockCount);
    setItem<f32>(solution, row, left * itemAt<f32>(values, row));
  }
}

function rotateRows(matrix: usize, p: i32, q: i32, cos: f32, sin: f32, blockCount: i32): void {
  for (let block = 0; block < blockCount; block++) {
    const a = vectorAt(rowOf(matrix, p), block);
    const b = vectorAt(rowOf(matrix, q), block);
    setVector(rowOf(matrix, p), block, addScaled(scale(a, cos), b, -sin));
    setVector(rowOf(matrix, q), block, addScaled(scale(b, cos), a, sin));
  }
}

/** One Jacobi rotation. Rows of `gram` hold the matrix times the rows of `eigenvectors`. */
function separate(p: i32, q: i32, blockCount: i32): void {
  const coupling = dotRows(rowOf(gram, p), rowOf(eigenvectors, q), 0, blockCount);
  if (abs<f32>(coupling) < 1e-12) return;
  const ratio: f32 = (eigenvalue(q, blockCount) - eigenvalue(p, blockCount)) / (2 * coupling);
  const tangent = copysign<f32>(1, ratio) / (abs<f32>(ratio) + sqrt<f32>(1 + ratio * ratio));
  const cos: f32 = 1 / sqrt<f32>(1 + tangent * tangent);
  rotateRows(gram, p, q, cos, cos * tangent, blockCount);
  rotateRows(eigenvectors, p, q, cos, cos * tangent, blockCount);
}

function eigenvalue(row: i32, blockCount: i32): f32 {
  return dotRows(rowOf(gram, row), rowOf(eigenvectors, row), 0, blockCount);
}

/** By the Moore-Penrose inverse: the shortest of the best answers, whatever the matrix's rank. */
export function solveSingular(blockCount: i32): void {
  const size = 4 * blockCount;
  for (let row = 0; row < size; row++) {
    clearRow(rowOf(eigenvectors, row), blockCount);
    setItem<f32>(rowOf(eigenvectors, row), row, 1);
    for (let column = 0; column < row; column++) {
      setItem<f32>(rowOf(gram, row), column, itemAt<f32>(rowOf(gram, column), row));
    }
  }
  for (let sweep = 0; sweep < JACOBI_SWEEPS; sweep++) {
    for (let p = 0; p < size; p++) {
      for (let q = p + 1; q < size; q++) {
        if (!isPadding(p) && !isPadding(q)) separate(p, q, blockCount);
      }
    }
  }
  let largest: f32 = 1e-12;
  for (let row = 0; row < size; row++) largest = most(largest, eigenvalue(row, blockCount));
  clearRow(solution, blockCount);
  for (let row = 0; row < size; row++) {
    const value = eigenvalue(row, blockCount);
    if (value <= RANK_TOLERANCE * largest) continue;
    const direction = rowOf(eigenvectors, row);
    const amount = dotRows(direction, rightSide, 0, blockCount) / value;
    addToRow(solution, direction, amount, 0, blockCount);
  }
}

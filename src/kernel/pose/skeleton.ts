/** A rig, as the kernel holds it. */
@unmanaged
export class Skeleton {
  jointCount!: i32;
  groupCount!: i32;
  slotCount!: i32;
  /** One i32 a joint, padded to whole groups; -1 for a root. */
  parents!: usize;
  /** One i32 a slot. */
  slotJoints!: usize;
  /** One affine matrix a slot. */
  inverseBinds!: usize;
  /** A local pose. */
  rest!: usize;
}

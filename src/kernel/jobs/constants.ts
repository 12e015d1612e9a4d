/** The most characters that the pose systems take at a time; their scratch then fits in cache. */
export const CHUNK = 16;

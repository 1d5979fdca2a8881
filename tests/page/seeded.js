/** Gives a function that picks one of its arguments. */
export function seeded(seed) {
  return (...options) => {
    seed = (seed * 48271) % 2147483647;
    return options[seed % options.length];
  };
}

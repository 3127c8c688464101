// Makes a browser's cuts follow from a seed. Each draw differs, across pages and reloads too.
(seed) => {
  crypto.getRandomValues = (bytes) => {
    let state = Number(localStorage.getItem("seed") ?? seed);
    bytes.set(bytes.map(() => (state = (state * 48271) % (2 ** 31 - 1))));
    localStorage.setItem("seed", state);
    return bytes;
  };
}

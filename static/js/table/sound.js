// A few quiet sounds, synthesised. Off unless the player turns them on, except a timed table's warning.
import { preferences } from "../site/preferences.js";
import { onSwap, pliesBetween, table } from "./swaps.js";

// Notes, in hertz.
const TUNES = {
  trail: [196],
  build: [262, 330],
  capture: [392, 523],
  sweep: [392, 523, 659, 784],
  turn: [659, 880],
  over: [330, 392, 523, 659],
  warning: [880, 660, 880, 660, 880, 660],
};

let audio;

// Browsers allow sound only after a gesture, and would save up every note that came before it.
function wake() {
  if (preferences.sound !== "on" && !("timed" in table().dataset)) return;
  audio ??= new AudioContext();
  return audio.resume();
}

export function play(tune, delay = 0) {
  if ((preferences.sound !== "on" && tune !== "warning") || audio?.state !== "running") return;
  TUNES[tune].forEach((frequency, i) => {
    const start = audio.currentTime + delay + i * 0.09;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.14, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
}

onSwap({
  after(fresh, old) {
    const motion = fresh.querySelector("#motion")?.dataset;
    const { phase } = fresh.dataset;
    if (motion && pliesBetween(old, fresh) > 0) play("sweep" in motion ? "sweep" : motion.kind);
    const isMyTurnNow = "awaited" in fresh.dataset && !("awaited" in old.dataset);
    if (isMyTurnNow && "shared" in fresh.dataset) play("turn", 0.5);
    if (phase !== old.dataset.phase && phase?.endsWith("-over")) play("over", 0.6);
  },
});

// A click on the page before counts in some browsers, and a player may be warned before their first here.
if (navigator.userActivation?.hasBeenActive) wake();
for (const gesture of ["pointerup", "keydown"]) document.addEventListener(gesture, wake);
document.addEventListener("change", ({ target }) => target.name === "sound" && wake()?.then(() => play("capture")));

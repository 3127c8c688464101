// How long the table has been shown, whatever is done to the device's clock meanwhile.
import { onSwap } from "./swaps.js";

const OUT_OF_STEP = 2000;

let [shownAt, shownOn] = [performance.now(), Date.now()];

export const shownFor = () => performance.now() - shownAt;

/** The steady clock may stop while a device sleeps. Only the server can tell that from a change of the other. */
export const mayHaveSlept = () => Math.abs(Date.now() - shownOn - shownFor()) > OUT_OF_STEP;

onSwap({ after: () => ([shownAt, shownOn] = [performance.now(), Date.now()]) });

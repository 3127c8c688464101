// Each step of a replay or of an analysis has an address of its own.
import { onSwap } from "./swaps.js";

onSwap({ after: ({ dataset }) => dataset.address && history.replaceState(null, "", dataset.address) });

// What every page needs. No script knows any rule of the game.
import "./preferences.js";
import "./cuts.js";
import "./dialog_errors.js";
import "./sharing.js";
import "./time_zone.js";

document.documentElement.classList.add("js");

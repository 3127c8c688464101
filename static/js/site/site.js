// What every page needs. None of it knows any rule of the game.
import "./preferences.js";
import "./alerts.js";
import "./cuts.js";
import "./failures.js";
import "./fragments.js";
import "./sharing.js";
import "./time_zone.js";

document.documentElement.classList.add("js");

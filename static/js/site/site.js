// What every page needs. No script knows any rule of the game.
import "./preferences.js";
import "./cuts.js";
import "./trouble.js";
import "./sharing.js";

document.documentElement.classList.add("js");

// The table works as plain forms. These modules add what only a script can.
import "./dialogs.js";
import "./menu.js";
import "./selection.js";
import "./prompt.js";
import "./taps.js";
import "./dragging.js";
import "./scrolling.js";
import "./focus.js";
import "./keyboard.js";
import "./announcer.js";
import "./motion.js";
import "./sound.js";
import "./shown.js";
import "./sending.js";
import "./connection.js";
import "./pacing.js";
import "./polling.js";

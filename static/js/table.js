// The table works as plain forms. These modules add what only a script can.
import "./table/dialogs.js";
import "./table/selection.js";
import "./table/scrolling.js";
import "./table/focus.js";
import "./table/keyboard.js";
import "./table/announcer.js";
import "./table/motion.js";
import "./table/sound.js";
import "./table/connection.js";
import "./table/pacing.js";
import "./table/polling.js";

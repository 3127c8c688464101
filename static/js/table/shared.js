// What only a table with other people at it needs.
import "./talk.js";
import "./countdown.js";
import "./wake_lock.js";
import "./alerts.js";

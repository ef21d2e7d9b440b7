"use strict";

// All times are milliseconds.
const FASTEST = 1000 / 24; // More would warm the phone for little gain.
const FULL_SIDE = 1920, USUAL_SIDE = 1280;
const LEVELS = [[FULL_SIDE, 0.8], [USUAL_SIDE, 0.8], [USUAL_SIDE, 0.65], [USUAL_SIDE, 0.5]];
const SLOW = 120, QUICK = 50, QUALITY_RESTS = 2000;
const MOST_WAITING = 60, CATCH_UP_WITHIN = 1500;
const LONGEST_STALL = 8000; // After this the computer has stopped its clock.
const GIVE_UP_ON_A_FRAME = 4000;

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const newToken = () => crypto.getRandomValues(new BigUint64Array(2)).join("");

// Posts frames one at a time, oldest first, for one run of the camera. What was filmed during a stall
// follows it, thinned to what the link can carry at once, so a finish keeps its time and nothing piles up.
class Sender {
  constructor(phone, report) {
    this.base = location.pathname.replace(/\/+$/, "");
    this.names = `phone=${phone}&run=${newToken()}`;
    this.report = report;
    this.waiting = [];
    this.trips = [];
    this.level = this.levelSetAt = this.dueAt = 0;
    this.needsDetail = true;
    this.answeredAt = -Infinity;
    this.isBusy = this.hasStopped = this.isResting = false;
  }

  // The first level is only for seats that need it.
  get bestLevel() {
    return this.needsDetail ? 0 : 1;
  }

  get format() {
    const [side, quality] = LEVELS[Math.max(this.level, this.bestLevel)];
    return { side, quality };
  }

  // The best of the last few, so that one stall does not pass for a slow link.
  get trip() {
    return this.trips.length ? Math.min(...this.trips) : FASTEST;
  }

  get isAdrift() {
    return performance.now() - this.answeredAt > LONGEST_STALL;
  }

  // Whether to film this frame: never more than the link can carry, with some room to catch up.
  claim(now) {
    if (this.isResting) return false;
    if (now < this.dueAt || (this.isAdrift && this.waiting.length && now < this.waiting[0].captured + 500)) return false;
    const interval = Math.max(FASTEST, (this.waiting.length > 1 ? 2 : 1.2) * this.trip);
    this.dueAt = Math.max(this.dueAt, now - interval) + interval;
    return true;
  }

  add(jpeg, captured, side) {
    if (this.isResting) return;
    this.waiting.push({ jpeg, captured, side });
    this.thin(this.isAdrift ? 1 : Math.min(MOST_WAITING, CATCH_UP_WITHIN / this.trip));
    if (!this.isBusy) this.drain();
  }

  stop() {
    this.hasStopped = true;
    navigator.sendBeacon(`${this.base}/leave?${this.names}`);
  }

  // Drops whichever frame leaves the shortest gap, and never the newest.
  thin(most) {
    while (this.waiting.length > Math.max(1, most)) {
      const gaps = this.waiting.slice(2).map((later, index) => later.captured - this.waiting[index].captured);
      this.waiting.splice(gaps.length ? gaps.indexOf(Math.min(...gaps)) + 1 : 0, 1);
    }
  }

  async drain() {
    this.isBusy = true;
    while ((this.waiting.length || this.isResting) && !this.hasStopped) {
      const frame = this.waiting.shift();
      const [status, answer] = await this.post(frame);
      if (this.hasStopped) break;
      if (status === 200) Object.assign(this, { isResting: Boolean(answer.rest), needsDetail: answer.detail ?? true });
      // The end of a rest is no sign yet that pictures arrive.
      if (frame || status !== 200 || this.isResting) this.report(status, answer);
      if (this.isResting) {
        this.waiting = [];
        await pause(500);
      } else if (status === 0 || status === 429) {
        if (!this.isAdrift) this.waiting.unshift(frame);
        await pause(this.isAdrift ? 1000 : 200);
      } else if (status !== 200) {
        await pause(status === 409 ? 1000 : 100);
      }
    }
    this.isBusy = false;
  }

  // The status is 0 if the computer did not answer. With no frame, it only asks whether one is wanted.
  async post(frame) {
    const sent = performance.now(), patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), GIVE_UP_ON_A_FRAME);
    try {
      const wish = frame ? `frame?captured=${frame.captured}&sent=${sent}&side=${frame.side}&` : "wait?";
      const response = await fetch(`${this.base}/${wish}${this.names}`, { method: "POST", body: frame?.jpeg, signal: patience.signal });
      if (!response.ok) return [response.status];
      const answer = await response.json();
      this.answeredAt = performance.now();
      if (!answer.rest && frame) this.adapt(this.answeredAt - sent);
      return [200, answer];
    } catch {
      if (patience.signal.aborted && frame) this.adapt(GIVE_UP_ON_A_FRAME);
      return [0];
    } finally {
      clearTimeout(timer);
    }
  }

  adapt(trip) {
    this.trips = [...this.trips.slice(-3), trip];
    const step = this.trip > SLOW ? 1 : this.trip < QUICK ? -1 : 0;
    const level = Math.max(this.level, this.bestLevel) + step;
    if (this.trips.length > 1 && step && level >= this.bestLevel && LEVELS[level] && performance.now() > this.levelSetAt + QUALITY_RESTS) {
      this.level = level;
      this.levelSetAt = performance.now();
    }
  }
}


"use strict";

// All times are milliseconds.
const FASTEST = 1000 / 24; // More would warm the phone for little gain.
const QUALITIES = [0.8, 0.65, 0.5];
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
    this.answeredAt = -Infinity;
    this.isBusy = this.hasStopped = false;
  }

  get quality() {
    return QUALITIES[this.level];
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
    if (now < this.dueAt || (this.isAdrift && this.waiting.length && now < this.waiting[0].captured + 500)) return false;
    const interval = Math.max(FASTEST, (this.waiting.length > 1 ? 2 : 1.2) * this.trip);
    this.dueAt = Math.max(this.dueAt, now - interval) + interval;
    return true;
  }

  add(jpeg, captured) {
    this.waiting.push({ jpeg, captured });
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
    while (this.waiting.length && !this.hasStopped) {
      const frame = this.waiting.shift();
      const [status, answer] = await this.post(frame);
      if (this.hasStopped) break;
      this.report(status, answer);
      if (status === 0 || status === 429) {
        if (!this.isAdrift) this.waiting.unshift(frame);
        await pause(this.isAdrift ? 1000 : 200);
      } else if (status !== 200) {
        await pause(status === 409 ? 1000 : 100);
      }
    }
    this.isBusy = false;
  }

  // The status is 0 if the computer did not answer.
  async post({ jpeg, captured }) {
    const sent = performance.now(), patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), GIVE_UP_ON_A_FRAME);
    try {
      const address = `${this.base}/frame?${this.names}&captured=${captured}&sent=${sent}`;
      const response = await fetch(address, { method: "POST", body: jpeg, signal: patience.signal });
      if (!response.ok) return [response.status];
      const answer = await response.json();
      this.answeredAt = performance.now();
      this.adapt(this.answeredAt - sent);
      return [200, answer];
    } catch {
      if (patience.signal.aborted) this.adapt(GIVE_UP_ON_A_FRAME);
      return [0];
    } finally {
      clearTimeout(timer);
    }
  }

  adapt(trip) {
    this.trips = [...this.trips.slice(-3), trip];
    const step = this.trip > SLOW ? 1 : this.trip < QUICK ? -1 : 0;
    if (this.trips.length > 1 && QUALITIES[this.level + step] && step && performance.now() > this.levelSetAt + QUALITY_RESTS) {
      this.level += step;
      this.levelSetAt = performance.now();
    }
  }
}


const WORDS = JSON.parse(document.body.dataset.words);
const CAMERA_FAULTS = {
  NotAllowedError: WORDS.refused,
  NotFoundError: WORDS.noCamera,
  NotReadableError: WORDS.inUse,
};
const LINK_FAULTS = {
  0: WORDS.looking,
  403: WORDS.oldCode,
  409: WORDS.taken,
};

const find = (selector) => document.querySelector(selector);
const video = find("video"), lens = find("select"), encoder = new Encoder();
let sender = null, wakeLock = null, attempt = 0, shownSeats = "";

// Private browsing may refuse storage. The phone then has to be agreed to again after a reload.
function stored(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value;
  }
}
const phone = stored("phone") || stored("phone", newToken());

function write(selector, words) {
  const line = find(selector);
  if (line.textContent !== words) line.textContent = words;
  line.hidden = !words;
}

function say(words, isGood = false, { advice = "", seats = [] } = {}) {
  write("#status", words);
  find("#status").classList.toggle("good", isGood);
  write("#advice", advice);
  if (shownSeats === JSON.stringify(seats)) return;
  shownSeats = JSON.stringify(seats);
  find("#seats").replaceChildren(...seats.map(({ name, box }) => {
    const area = document.createElement("div");
    ["left", "top", "width", "height"].forEach((side, index) => (area.style[side] = `${100 * box[index]}%`));
    area.appendChild(document.createElement("span")).textContent = name;
    return area;
  }));
}

function report(status, answer) {
  if (status === 200) say(WORDS.sending, true, answer);
  else if (status in LINK_FAULTS) say(LINK_FAULTS[status]);
  if (status === 403) stop();
}

function film(run, now, { captureTime } = {}) {
  if (encoder.isFull || !video.videoWidth || video.srcObject.getVideoTracks()[0].muted || !run.claim(now)) return;
  // Not every browser gives the sensor's own time, or gives it on this clock.
  const captured = captureTime <= now && captureTime > now - 1000 ? captureTime : Math.min(now, performance.now());
  encoder.encode(video, run.quality, (jpeg) => run.add(jpeg, captured));
}

function onEachFrame(run) {
  const next = (now, details) => {
    if (run !== sender) return;
    if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(next);
    else requestAnimationFrame(next);
    if (now) film(run, performance.now(), details);
  };
  next();
}

// The lock is lost whenever the page is left, and some phones grant it only after a tap.
async function keepAwake() {
  if (!sender || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  write("#awake", wakeLock ? "" : WORDS.maySleep);
}

async function listLenses(track) {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  lens.replaceChildren(...cameras.map(({ label, deviceId }, index) => new Option(label || `${WORDS.lens} ${index + 1}`, deviceId)));
  lens.value = track.getSettings().deviceId;
  find("#lenses").hidden = cameras.length < 2;
}

async function openCamera() {
  const size = { width: LONGEST_SIDE, height: 720, frameRate: 30 }, chosen = stored("lens");
  const ask = (which) => navigator.mediaDevices.getUserMedia({ video: { ...size, ...which } });
  const rear = () => ask({ facingMode: "environment" });
  return chosen ? ask({ deviceId: { exact: chosen } }).catch(rear) : rear();
}

const release = (stream) => stream?.getTracks().forEach((track) => track.stop());

function stop() {
  attempt += 1;
  sender?.stop();
  release(video.srcObject);
  wakeLock?.release();
  sender = wakeLock = video.srcObject = null;
}

function offerResume(words) {
  stop();
  say(words);
  find("#resume").hidden = false;
}

async function start() {
  stop(); // Many phones cannot open a second lens while the first is in use.
  const mine = attempt;
  find("#resume").hidden = true;
  try {
    const stream = await openCamera(), [track] = stream.getVideoTracks();
    if (mine !== attempt) return release(stream);
    track.onended = () => offerResume(WORDS.stopped);
    video.srcObject = stream;
    await video.play();
    if (mine !== attempt) return;
    say(WORDS.connecting);
    onEachFrame((sender = new Sender(phone, report)));
    await Promise.all([keepAwake(), listLenses(track)]);
  } catch (fault) {
    if (mine === attempt) offerResume(CAMERA_FAULTS[fault.name] || WORDS.didNotStart);
  }
}

lens.onchange = () => {
  stored("lens", lens.value);
  start();
};
find("#resume").onclick = start;
video.onpause = () => sender && video.paused && !document.hidden && video.play().catch(() => offerResume(WORDS.paused));
document.onclick = keepAwake;
document.addEventListener("visibilitychange", () => (document.hidden ? stop() : start()));
addEventListener("pagehide", stop);
start();

const WORDS = JSON.parse(document.body.dataset.words);
const IS_APPLE = /iPhone|iPad|Macintosh/.test(navigator.userAgent);
const STALE_AFTER = 1500;
const CAMERA_FAULTS = {
  NotAllowedError: IS_APPLE ? WORDS.refusedInSafari : WORDS.refusedInChrome,
  NotFoundError: WORDS.noCamera,
  NotReadableError: WORDS.inUse,
};

const find = (selector) => document.querySelector(selector);
const video = find("video"), lens = find("select"), encoder = new Encoder();
let sender = null, wakeLock = null, attempt = 0, shownSeats = "", heard = null, wasRefused = false;

// Private browsing may refuse storage. After a reload the phone then counts as another.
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

// Green only while the computer keeps saying that it has a picture.
function showStatus() {
  if (!sender) return;
  const { status, answer, at } = heard, isFresh = performance.now() < at + STALE_AFTER;
  const isMuted = video.srcObject.getVideoTracks()[0].muted;
  const isShrunk = sender.format.side < fullSide();
  find("#resume").hidden = !isMuted;
  write("#slow", status === 200 && !answer.rest && sender.needsDetail && isShrunk ? WORDS.slow : "");
  if (isMuted) say(WORDS.paused);
  else if (status === 0) say(WORDS.waiting, false, { advice: WORDS.waitingAdvice });
  else if (status === 409) say(WORDS.taken);
  else if (sender.isResting) say(WORDS.resting);
  else if (!isFresh) say(WORDS.stalled);
  else if (status === 200 && !answer.rest) say(WORDS.sending, true, answer);
  else say(WORDS.connecting);
}

function report(status, answer) {
  if (status === 403) {
    stop();
    say(WORDS.oldCode);
  } else if ([0, 200, 409].includes(status)) {
    heard = { status, answer, at: performance.now() };
    showStatus();
  }
}

const fullSide = () => Math.min(FULL_SIDE, Math.max(video.videoWidth, video.videoHeight));

function film(run, now, { captureTime } = {}) {
  if (encoder.isFull || !video.videoWidth || video.srcObject.getVideoTracks()[0].muted || !run.claim(now)) return;
  // Not every browser gives the sensor's own time, or gives it on this clock.
  const captured = captureTime <= now && captureTime > now - 1000 ? captureTime : Math.min(now, performance.now());
  const side = fullSide();
  encoder.encode(video, run.format, (jpeg) => run.add(jpeg, captured, side));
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
  const size = { width: FULL_SIDE, height: 1080, frameRate: 30 }, chosen = stored("lens");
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
  say(WORDS.paused);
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
  say(WORDS.allow);
  try {
    const stream = await openCamera(), [track] = stream.getVideoTracks();
    if (mine !== attempt) return release(stream);
    track.onended = () => offerResume(WORDS.stopped);
    video.srcObject = stream;
    await video.play();
    if (mine !== attempt) return;
    say(WORDS.connecting);
    heard = { at: performance.now() };
    wasRefused = false;
    onEachFrame((sender = new Sender(phone, report)));
    await Promise.all([keepAwake(), listLenses(track)]);
  } catch (fault) {
    if (mine !== attempt) return;
    wasRefused = fault.name === "NotAllowedError";
    offerResume(CAMERA_FAULTS[fault.name] || WORDS.didNotStart);
  }
}

lens.onchange = () => {
  stored("lens", lens.value);
  start();
};
// Safari holds to a refusal until the page is loaded again.
find("#resume").onclick = () => (wasRefused && IS_APPLE ? location.reload() : start());
video.onpause = () => sender && video.paused && !document.hidden && video.play().catch(() => offerResume(WORDS.paused));
document.onclick = keepAwake;
document.addEventListener("visibilitychange", () => (document.hidden ? stop() : start()));
addEventListener("pagehide", stop);
setInterval(showStatus, 250);
start();

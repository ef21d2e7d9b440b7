// This runs in a worker. On the page's own thread Chrome encodes only in idle moments, which a busy
// phone may not have for seconds.
function encodeInTurn() {
  let turn = Promise.resolve();
  const canvas = new OffscreenCanvas(1, 1), pen = canvas.getContext("bitmaprenderer");
  onmessage = ({ data: { bitmap, quality } }) => {
    turn = turn.then(async () => {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      pen.transferFromImageBitmap(bitmap);
      return (await canvas.convertToBlob({ type: "image/jpeg", quality })).arrayBuffer();
    }).catch(() => null).then((jpeg) => postMessage(jpeg));
  };
}

// Turns the video's present frame into JPEG, in the order asked. iOS before 16.4 has no canvas for workers.
class Encoder {
  constructor() {
    this.awaited = [];
    if (window.OffscreenCanvas) {
      this.canvas = new OffscreenCanvas(1, 1);
      this.worker = new Worker(URL.createObjectURL(new Blob([`(${encodeInTurn})()`], { type: "text/javascript" })));
      this.worker.onmessage = ({ data }) => this.finish(data);
    } else {
      this.canvas = document.createElement("canvas");
    }
  }

  // One frame may wait behind the one that the worker has, so that it is never idle.
  get isFull() {
    return this.awaited.length > (this.worker ? 1 : 0);
  }

  finish(jpeg) {
    const done = this.awaited.shift();
    if (jpeg) done(jpeg);
  }

  encode(video, { side, quality }, done) {
    const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
    if (this.worker) {
      const bitmap = this.canvas.transferToImageBitmap();
      this.worker.postMessage({ bitmap, quality }, [bitmap]);
    } else {
      this.canvas.toBlob((jpeg) => this.finish(jpeg), "image/jpeg", quality);
    }
    this.awaited.push(done);
  }
}


export interface CameraFrame {
  image: VideoFrame | HTMLVideoElement;
  width: number;
  height: number;
  /** Seconds, on any steady clock. */
  time: number;
}

type Processor = new (options: { track: MediaStreamTrack }) => { readable: ReadableStream<VideoFrame> };

/** Calls `use` once for each frame that the camera delivers, until its track is stopped. */
export function watchFrames(
  track: MediaStreamTrack,
  video: HTMLVideoElement,
  use: (frame: CameraFrame) => Promise<void>,
): void {
  // Where there is one, it goes on while the page is hidden or draws slowly.
  const processor = (globalThis as { MediaStreamTrackProcessor?: Processor }).MediaStreamTrackProcessor;
  if (processor) {
    const write = async (image: VideoFrame) => {
      await use({
        image,
        width: image.displayWidth,
        height: image.displayHeight,
        time: image.timestamp / 1e6,
      });
      image.close();
    };
    void new processor({ track }).readable.pipeTo(new WritableStream({ write }));
    return;
  }
  const next = (now: number, { width, height, captureTime }: VideoFrameCallbackMetadata) => {
    if (track.readyState !== "live") return;
    void use({ image: video, width, height, time: (captureTime ?? now) / 1000 });
    video.requestVideoFrameCallback(next);
  };
  video.requestVideoFrameCallback(next);
}

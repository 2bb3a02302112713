// A Cloudflare Worker that answers grey frames with their events.
//   ffmpeg -i video.mp4 -r 25 -s 160x120 -pix_fmt gray -f rawvideo - |
//     curl --data-binary @- "localhost:8787/?width=160&height=120&fps=25"
import { createRecognizer } from "kinelet";

export default {
  async fetch(request) {
    const query = new URL(request.url).searchParams;
    const [width, height, fps] = ["width", "height", "fps"].map((name) => Number(query.get(name)));
    const video = new Uint8Array(await request.arrayBuffer());
    const recognizer = await createRecognizer();
    const events = [];
    recognizer.on("action", (event) => events.push(event));
    recognizer.on("actionend", (event) => events.push(event));
    try {
      for (let start = 0, count = 0; start < video.length; start += width * height) {
        const data = video.subarray(start, start + width * height);
        recognizer.push({ data, width, height, format: "GREY" }, (1000 * count++) / fps);
      }
      recognizer.flush();
      return Response.json(events);
    } catch (error) {
      return new Response(error.message, { status: 400 });
    } finally {
      recognizer.dispose();
    }
  },
};

// A worker's side of the calls. What they do is azul_engine/service/embedded.py.

import { NETWORKS } from "./files.js";
import { startPython } from "./python.js";

/**
 * `host` has what a browser and Node do differently: `post(message)`, `isRaised(flag)`,
 * `read(url, onBytes)`, and `startPyodide(load, files)`. Returns the listener for messages.
 */
export function serve(host) {
  const networks = new Map(); // by path, their downloads
  let starting, canPoll;

  /** The bytes of each { url, size }, by its address. */
  async function download(what, files) {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let loaded = 0;
    const read = async (file) => {
      const url = new URL(file.url, import.meta.url);
      const count = (bytes) =>
        host.post({ progress: { what, url: url.href, loaded: (loaded += bytes), total } });
      try {
        count(0);
        const bytes = await host.read(url, count);
        // Some hosts answer for a missing file with a page.
        if (bytes.length !== file.size) throw new Error("it is not the file that was expected");
        return [url.href, bytes];
      } catch (error) {
        throw new Error(`could not download the ${what} from ${url}: ${error.message}`);
      }
    };
    return new Map(await Promise.all(files.map(read)));
  }

  async function start({ memoryMb, sampleFlag }) {
    // Where a security policy forbids blobs, every flag would seem raised.
    canPoll = !host.isRaised(sampleFlag);
    const python = await startPython(host, (files) => download("engine", files));
    const service = python.pyimport("azul_engine.service.embedded").EmbeddedService(memoryMb);
    host.post({ ready: true });
    return { python, service };
  }

  async function fetchNetwork(python, path) {
    try {
      const [bytes] = (await download("network", [NETWORKS[path]])).values();
      python.FS.mkdirTree(python.PATH.dirname(path));
      python.FS.writeFile(path, bytes, { canOwn: true });
    } catch (error) {
      networks.delete(path);
      return error.message;
    }
  }

  async function answer({ id, method, request, flag }) {
    const { python, service } = await starting;
    const error = await service.call(method, request, {
      send: (response) => host.post({ id, response }),
      has_left: () => canPoll && Boolean(flag) && host.isRaised(flag),
      fetch(path) {
        if (!networks.has(path)) networks.set(path, fetchNetwork(python, path));
        return networks.get(path);
      },
    });
    host.post({ id, error });
  }

  const fail = (code) => (error) => {
    const message = error.message.trim().split("\n").at(-1); // less Python's traceback
    host.post({ failure: { code, message } });
  };

  return (message) => {
    if (message.start) (starting = start(message.start)).catch(fail("unavailable"));
    else answer(message).catch(fail("internal"));
  };
}

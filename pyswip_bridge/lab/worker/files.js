// Each Python and each Prolog has a file system of its own, in memory.
/* exported copyFolder, PACKAGES, unpack, WORK, writeFiles */

const PACKAGES = "/lab", WORK = "/work"; // our package with those that it needs, and the user's files

// The [path, bytes] of each file of an archive that archive.py has made.
function unpack(buffer) {
  const bytes = new Uint8Array(buffer);
  let end = bytes.indexOf(0);
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end++)));
  return index.map(([path, size]) => [`${PACKAGES}/${path}`, bytes.subarray(end, (end += size))]);
}

function writeFiles(system, files) {
  for (const [path, bytes] of files) {
    system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    system.writeFile(path, bytes);
  }
}

function copyFolder(from, to, folder) {
  to.mkdirTree(folder);
  for (const name of from.readdir(folder).filter((each) => each !== "." && each !== "..")) {
    const path = `${folder}/${name}`;
    if (from.isDir(from.stat(path).mode)) copyFolder(from, to, path);
    else to.writeFile(path, from.readFile(path));
  }
}

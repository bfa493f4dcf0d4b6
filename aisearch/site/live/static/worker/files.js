// Python has a file system of its own, in memory. This keeps it the same as the page's files.

const HOME = "/course";

class Files {
  known = new Map(); // each file's time of change, as it was when the page last knew of it

  constructor(FS) {
    this.FS = FS;
    FS.mkdirTree(HOME);
  }

  enter(folder) {
    this.FS.mkdirTree(`${HOME}/${folder}`);
    this.FS.chdir(`${HOME}/${folder}`);
  }

  // A file without bytes has been deleted.
  receive({ path, bytes }) {
    const place = `${HOME}/${path}`;
    if (bytes) {
      this.FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
      this.FS.writeFile(place, bytes);
      this.known.set(path, this.stamp(place));
    } else if (this.known.delete(path) && this.FS.analyzePath(place).exists) {
      this.FS.unlink(place);
    }
  }

  sendChanges() {
    const present = new Map(this.stamps(HOME));
    for (const [path, stamp] of present) {
      if (this.known.get(path) === stamp) continue;
      tellPage({ file: { path, bytes: this.FS.readFile(`${HOME}/${path}`) } });
    }
    for (const path of this.known.keys()) {
      if (!present.has(path)) tellPage({ file: { path } });
    }
    this.known = present;
  }

  stamp(place) {
    const { mtime, size } = this.FS.stat(place);
    return `${mtime.getTime()} ${size}`;
  }

  *stamps(folder) {
    for (const name of this.FS.readdir(folder)) {
      if (name.startsWith(".") || name === "__pycache__") continue;
      const place = `${folder}/${name}`;
      const { mode } = this.FS.lstat(place);
      if (this.FS.isDir(mode)) yield* this.stamps(place);
      if (this.FS.isFile(mode)) yield [place.slice(HOME.length + 1), this.stamp(place)];
    }
  }
}

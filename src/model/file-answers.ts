/** What the engine may ask of the file system, and of the machine's processes. */
export interface FileAnswers {
  /** The path with its symbolic links resolved; null where that changes nothing. */
  link: string | null;
  /** The masked text of a script that the agent wrote; null for any other file. */
  script: string | null;
  /** What lies at a path. `own` is a file or folder that was absent until the agent made it, or lies in such a folder. */
  standing: "absent" | "file" | "folder" | "own";
  /** Whether a process id is that of the process in which the guard runs, or of its parent. */
  hostProcess: boolean;
}

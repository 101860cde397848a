import { useSignal } from "@preact/signals";

export const PICTURES = ".png,.jpg,.jpeg,.webp,.gif,.svg,.tif,.tiff,.bmp,.pdf";
export type Dropped = [path: string, file: File];

async function filesIn(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [[entry.fullPath, file]];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Dropped[]];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (!entries.length) return found;
    for (const each of entries) found.push(...(await filesIn(each)));
  }
}

/** Gives the properties of an element that takes dropped files and folders. */
export function useDropping(take: (files: Dropped[]) => unknown) {
  const isOver = useSignal(false);
  return {
    "data-over": isOver.value,
    onDragOver: () => (isOver.value = true),
    onDragLeave: () => (isOver.value = false),
    onDrop: async ({ dataTransfer }: DragEvent) => {
      isOver.value = false;
      const found = [...(dataTransfer?.items ?? [])].map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry ? filesIn(entry) : file ? [[file.name, file] as Dropped] : [];
      });
      const files = (await Promise.all(found)).flat();
      if (files.length) take(files);
    },
  };
}

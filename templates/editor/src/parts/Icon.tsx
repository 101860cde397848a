import bottom from "@phosphor-icons/core/regular/align-bottom.svg";
import centre from "@phosphor-icons/core/regular/align-center-horizontal.svg";
import middle from "@phosphor-icons/core/regular/align-center-vertical.svg";
import left from "@phosphor-icons/core/regular/align-left.svg";
import right from "@phosphor-icons/core/regular/align-right.svg";
import top from "@phosphor-icons/core/regular/align-top.svg";
import down from "@phosphor-icons/core/regular/arrow-down.svg";
import undo from "@phosphor-icons/core/regular/arrow-u-up-left.svg";
import redo from "@phosphor-icons/core/regular/arrow-u-up-right.svg";
import up from "@phosphor-icons/core/regular/arrow-up.svg";
import book from "@phosphor-icons/core/regular/book-open.svg";
import previous from "@phosphor-icons/core/regular/caret-left.svg";
import next from "@phosphor-icons/core/regular/caret-right.svg";
import copy from "@phosphor-icons/core/regular/copy.svg";
import dice from "@phosphor-icons/core/regular/dice-five.svg";
import download from "@phosphor-icons/core/regular/download-simple.svg";
import eye from "@phosphor-icons/core/regular/eye.svg";
import folder from "@phosphor-icons/core/regular/folder-open.svg";
import gear from "@phosphor-icons/core/regular/gear-six.svg";
import house from "@phosphor-icons/core/regular/house.svg";
import picture from "@phosphor-icons/core/regular/image.svg";
import checks from "@phosphor-icons/core/regular/list-checks.svg";
import brush from "@phosphor-icons/core/regular/paint-brush.svg";
import palette from "@phosphor-icons/core/regular/palette.svg";
import rename from "@phosphor-icons/core/regular/pencil-simple.svg";
import play from "@phosphor-icons/core/regular/play.svg";
import plus from "@phosphor-icons/core/regular/plus.svg";
import printer from "@phosphor-icons/core/regular/printer.svg";
import shape from "@phosphor-icons/core/regular/shapes.svg";
import ascending from "@phosphor-icons/core/regular/sort-ascending.svg";
import descending from "@phosphor-icons/core/regular/sort-descending.svg";
import icon from "@phosphor-icons/core/regular/star.svg";
import table from "@phosphor-icons/core/regular/table.svg";
import text from "@phosphor-icons/core/regular/text-t.svg";
import trash from "@phosphor-icons/core/regular/trash.svg";
import upload from "@phosphor-icons/core/regular/upload-simple.svg";
import x from "@phosphor-icons/core/regular/x.svg";

const ICONS = {
  house,
  gear,
  table,
  brush,
  checks,
  book,
  dice,
  eye,
  printer,
  undo,
  redo,
  x,
  plus,
  copy,
  trash,
  text,
  picture,
  shape,
  icon,
  up,
  down,
  previous,
  next,
  upload,
  download,
  palette,
  left,
  centre,
  right,
  top,
  middle,
  bottom,
  ascending,
  descending,
  folder,
  play,
  rename,
};
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return <i class="icon" style={{ maskImage: `url(data:image/svg+xml;base64,${ICONS[name]})` }} />;
}

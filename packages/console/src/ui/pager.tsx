import { useAddress } from "../shell/address.ts";
import { Button } from "./button.tsx";

/** A pager's place, kept in the address. One beyond the `total` is the first page. */
export function useOffset(total: number) {
  const { query, setQuery } = useAddress();
  const asked = Number(query.offset);
  const offset = Number.isInteger(asked) && asked > 0 && asked < total ? asked : 0;
  return [offset, (to: number) => setQuery({ offset: to || undefined })] as const;
}

export function Pager({
  offset,
  size,
  total,
  onMove,
}: {
  offset: number;
  size: number;
  total: number;
  onMove: (offset: number) => void;
}) {
  if (total <= size && offset === 0) return null;
  const [first, last, all] = [offset + 1, Math.min(offset + size, total), total].map((n) => n.toLocaleString("en"));
  return (
    <div className="ovr-pager">
      <span className="ovr-muted">
        {first}–{last} of {all}
      </span>
      <Button disabled={offset === 0} onClick={() => onMove(Math.max(0, offset - size))}>
        Previous
      </Button>
      <Button disabled={offset + size >= total} onClick={() => onMove(offset + size)}>
        Next
      </Button>
    </div>
  );
}

// The console from a server component. Next.js prerenders it, and refuses a render that reads the clock.
import { Console } from "overrule/console";
import "overrule/styles.css";
import "overrule/console.css";

export default function Review() {
  return <Console endpoint="/api/overrule" />;
}

import { ApiProvider } from "./api.tsx";
import { Notice } from "./loaded.tsx";
import { useAddress } from "./shell/address.ts";
import { Navigation } from "./shell/navigation.tsx";
import { SCREENS } from "./shell/screens.ts";

/** The review UI. It fills its parent, and keeps its place in the URL's hash. The signed-in person must be a `reviewer`. */
export function Console({ endpoint }: { endpoint: string }) {
  return (
    <ApiProvider endpoint={endpoint}>
      <div className="ovr ovr-console">
        <Shell />
      </div>
    </ApiProvider>
  );
}

function Shell() {
  const { screen: path } = useAddress();
  const screen = path === "" ? SCREENS[0] : SCREENS.find((one) => one.path === path);
  return (
    <div className="ovr-shell">
      <Navigation current={screen} />
      <div className="ovr-screen" key={screen?.path}>
        {screen ? <screen.View /> : <Notice title="There is no such page">Choose a screen from the menu.</Notice>}
      </div>
    </div>
  );
}

import { ApiProvider } from "./api.tsx";
import type { Connection } from "./connection.ts";
import { useAddress } from "./shell/address.ts";
import { Banners } from "./shell/banners.tsx";
import { Navigation } from "./shell/navigation.tsx";
import { SCREENS } from "./shell/screens.ts";
import { Toasts } from "./shell/toasts.tsx";
import { UnsavedWork } from "./shell/unsaved.tsx";
import { Notice } from "./ui/loaded.tsx";

/** The review UI. It fills its parent, and keeps its place in the URL's hash. The signed-in person must be a `reviewer`. */
export function Console({ endpoint, fetch }: Connection) {
  return (
    <ApiProvider key={endpoint} endpoint={endpoint} fetch={fetch}>
      <div className="ovr ovr-console">
        <UnsavedWork>
          <Toasts>
            <Shell />
          </Toasts>
        </UnsavedWork>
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
      <div className="ovr-stage">
        <Banners />
        <div className="ovr-screen" key={screen?.path}>
          {screen ? <screen.View /> : <Notice title="There is no such page">Choose a screen from the menu.</Notice>}
        </div>
      </div>
    </div>
  );
}

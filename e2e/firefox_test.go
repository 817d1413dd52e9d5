package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// firefox is driven by Marionette: WebDriver's commands, each as JSON after its length and a colon.
type firefox struct {
	conn    net.Conn
	answers *bufio.Reader
	sent    int
}

type object = map[string]any

// offline keeps Firefox from any address but the test's: what it cannot switch off goes to a proxy that refuses it.
const offline = `
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1"); user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1"); user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.failover_direct", false); user_pref("network.proxy.allow_bypass", false);
user_pref("network.trr.mode", 5); user_pref("network.dns.disablePrefetch", true);
user_pref("network.captive-portal-service.enabled", false); user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false); user_pref("dom.push.connection.enabled", false);
user_pref("browser.safebrowsing.malware.enabled", false); user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false); user_pref("extensions.update.enabled", false);
user_pref("browser.region.network.url", ""); user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("intl.accept_languages", "en");
user_pref("marionette.port", 0); user_pref("dom.events.testing.asyncClipboard", true);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("browser.download.folderList", 2); user_pref("browser.download.dir", %[2]q);
`

var runningFirefox = sync.OnceValues(func() (*firefox, error) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	browserEnds = append(browserEnds, proxy.Close)
	profile, err := os.MkdirTemp(scratch, "firefox")
	if err == nil {
		preferences := fmt.Sprintf(offline, proxy.URL[strings.LastIndex(proxy.URL, ":")+1:], downloads())
		err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600)
	}
	cmd := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	browserEnds = append(browserEnds, func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})

	var port []byte
	for start := time.Now(); len(port) == 0 && time.Since(start) < giveUp; time.Sleep(50 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	if err != nil {
		return nil, err
	}
	f := &firefox{conn: conn, answers: bufio.NewReader(conn)}
	if _, err = f.receive(); err == nil { // its greeting
		err = f.call("NewSession", object{"timeouts": object{"script": giveUp.Milliseconds()}}, nil)
	}
	return f, err
})

// inFirefox takes over the one tab, and lets go of any button that the last test held.
func inFirefox(t testing.TB) driver {
	t.Helper()
	f, err := runningFirefox()
	if err == nil {
		err = f.call("ReleaseActions", object{}, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.navigate("about:blank") })
	return f
}

func (f *firefox) receive() ([]byte, error) {
	var size int
	_ = f.conn.SetReadDeadline(time.Now().Add(2 * giveUp))
	if _, err := fmt.Fscanf(f.answers, "%d:", &size); err != nil {
		return nil, err
	}
	text := make([]byte, size)
	_, err := io.ReadFull(f.answers, text)
	return text, err
}

// call sends a command, and stores the value of its answer. Value may be nil.
func (f *firefox) call(command string, parameters object, value any) error {
	f.sent++
	text, _ := json.Marshal([]any{0, f.sent, "WebDriver:" + command, parameters})
	_, err := fmt.Fprintf(f.conn, "%d:%s", len(text), text)
	if err == nil {
		text, err = f.receive()
	}
	var failure struct{ Error, Message string }
	if err == nil {
		err = json.Unmarshal(text, &[]any{nil, nil, &failure, &struct{ Value any }{value}})
	}
	if failure.Error != "" {
		return errors.New(failure.Error + ": " + failure.Message)
	}
	return err
}

func (f *firefox) evaluate(expression string) (json.RawMessage, error) {
	var text string
	err := f.call("ExecuteScript", object{
		"script": `return Promise.resolve(` + expression + `).then(value => JSON.stringify(value ?? null))`, "args": []any{},
	}, &text)
	return json.RawMessage(text), err
}

func (f *firefox) navigate(url string) error { return f.call("Navigate", object{"url": url}, nil) }

func (f *firefox) reload() error { return f.call("Refresh", object{}, nil) }

// resize sets the size of the window, of which Firefox's own bars take a part.
func (f *firefox) resize(width, height int) error {
	return f.call("SetWindowRect", object{"width": width, "height": height}, nil)
}

// webDriverKeys respells the keys that are no characters.
var webDriverKeys = strings.NewReplacer(
	kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue006", "\n", "\ue006", kb.Escape, "\ue00c", kb.End, "\ue010",
	kb.Home, "\ue011", kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015",
	kb.Delete, "\ue017",
)

func (f *firefox) keys(keys string, held ...modifier) error {
	var before, strokes, after []object
	for _, m := range held {
		key := []string{ctrl: "\ue009", shift: "\ue008"}[m]
		before, after = append(before, object{"type": "keyDown", "value": key}), append(after, object{"type": "keyUp", "value": key})
	}
	for _, r := range webDriverKeys.Replace(keys) {
		strokes = append(strokes, object{"type": "keyDown", "value": string(r)}, object{"type": "keyUp", "value": string(r)})
	}
	return f.perform("key", append(append(before, strokes...), after...)...)
}

func (f *firefox) mouse(action mouseAction, at [2]float64) error {
	move := object{"type": "pointerMove", "x": math.Round(at[0]), "y": math.Round(at[1]), "duration": 0}
	down, up := object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}
	if action == rightClick {
		down["button"], up["button"] = 2, 2
	}
	return f.perform("pointer", [][]object{
		mouseMove: {move}, mouseDown: {move, down}, mouseUp: {move, up},
		leftClick: {move, down, up}, rightClick: {move, down, up}, doubleClick: {move, down, up, down, up},
	}[action]...)
}

func (f *firefox) perform(device string, actions ...object) error {
	return f.call("PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) chooseFile(selector, path string) error {
	var element map[string]string
	err := f.call("FindElement", object{"using": "css selector", "value": selector}, &element)
	for _, id := range element {
		err = f.call("ElementSendKeys", object{"id": id, "text": path}, nil)
	}
	return err
}

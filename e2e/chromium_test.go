package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// chromium is driven by the DevTools protocol.
type chromium struct {
	ctx     context.Context
	pressed bool // whether the mouse's button is down
}

var runningChromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("accept-lang", "en-US"), chromedp.WSURLReadTimeout(giveUp))
	for _, flag := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	browserEnds = append(browserEnds, stopAllocator, stop)

	err = chromedp.Do(ctx, chromedp.Navigate("about:blank"))
	if err == nil {
		_, err = chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior,
			cdpbrowser.SetDownloadBehaviorParams{Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads()})
	}
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		if err == nil {
			_, err = chromedp.CallBrowser(ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
				Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: cdpbrowser.PermissionSettingGranted,
			})
		}
	}
	return ctx, err
})

// inChromium opens a tab that ends with the test.
func inChromium(t testing.TB) driver {
	t.Helper()
	running, err := runningChromium()
	if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(running)
	t.Cleanup(closeTab)
	c := &chromium{ctx: ctx}
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}

	// An exception, or a breach of the page's policy, fails any test. A refused call is the page's to report.
	listening, stop := context.WithCancel(c.ctx)
	messages, heard := chromedp.Console(listening), make(chan bool)
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			}
			if text := fmt.Sprint(message); !strings.Contains(text, "Failed to load resource") {
				t.Errorf("console: %s", text)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		<-heard
	})
	return c
}

func (c *chromium) do(actions ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.ctx, giveUp)
	defer cancel()
	return chromedp.Do(ctx, actions...)
}

func (c *chromium) evaluate(expression string) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(c.ctx, giveUp)
	defer cancel()
	asText := `Promise.resolve(` + expression + `).then(value => JSON.stringify(value ?? null))`
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string](asText, chromedp.EvalAwaitPromise))
	return json.RawMessage(text), err
}

// navigate waits for no load where only the fragment changes, since none comes.
func (c *chromium) navigate(url string) error {
	here, err := c.evaluate(`location.href.split("#")[0]`)
	if page, _, fragment := strings.Cut(strings.ReplaceAll(url, " ", "%20"), "#"); err == nil && fragment && string(here) == `"`+page+`"` {
		_, err = c.evaluate(script(`new Promise(done => (addEventListener("hashchange", () => done(true)), location.href = %s))`, url))
		return err
	}
	return c.do(chromedp.Navigate(url))
}

func (c *chromium) reload() error { return c.do(chromedp.Reload()) }

func (c *chromium) resize(width, height int) error {
	return c.do(chromedp.EmulateViewport(int64(width), int64(height)))
}

// keys sends a character with its key, so that a page which cancels the key loses the character too.
func (c *chromium) keys(keys string, held ...modifier) error {
	var modifiers int64
	for _, m := range held {
		modifiers |= int64([]chromedp.Modifier{ctrl: chromedp.ModifierCtrl, shift: chromedp.ModifierShift}[m])
	}
	for _, r := range keys {
		events := kb.Encode(r)
		down, up := events[0], events[len(events)-1]
		if types := len(events) == 3 && modifiers&int64(chromedp.ModifierCtrl) == 0; types {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			event.Modifiers |= modifiers
			if _, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, *event); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *chromium) mouse(action mouseAction, at [2]float64) error {
	x, y := at[0], at[1]
	switch action {
	case leftClick:
		return c.do(chromedp.MouseClickXY(x, y))
	case doubleClick:
		return c.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	case rightClick:
		return c.do(chromedp.MouseClickXY(x, y, chromedp.ButtonRight))
	case mouseDown:
		c.pressed = true
		return c.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	case mouseUp:
		c.pressed = false
		return c.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	if c.pressed {
		return c.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y, chromedp.ButtonLeft))
	}
	return c.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
}

func (c *chromium) chooseFile(selector, path string) error {
	return c.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// drop drags a file from the desktop onto the page. Only Chromium's driver can.
func (p *tab) drop(path string) {
	p.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, event := range []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop,
	} {
		_, err := chromedp.Call(p.driver.(*chromium).ctx, input.DispatchDragEvent,
			input.DispatchDragEventParams{Type: event, X: 300, Y: 300, Data: data})
		p.act(err)
	}
}

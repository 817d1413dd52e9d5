//go:build !linux

package memory

func adviseHugePages([]byte, bool) {}
func populate([]byte)              {}
func releasePages([]byte)          {}

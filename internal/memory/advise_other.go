//go:build !linux

package memory

func adviseHugePages([]byte)       {}
func adviseHugePagesAround([]byte) {}
func populate([]byte)              {}
func releasePages([]byte)          {}

//go:build !linux

package memory

func adviseHugePages([]byte) {}
func populate([]byte)        {}
func releasePages([]byte)    {}

package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// wheelPlatforms gives each platform's tags. The binary is static, so it suits any Linux; Go 1.26 needs macOS 12.
var wheelPlatforms = map[string]string{
	"linux/amd64":   "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
	"linux/arm64":   "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
	"darwin/amd64":  "macosx_12_0_x86_64",
	"darwin/arm64":  "macosx_12_0_arm64",
	"windows/amd64": "win_amd64",
	"windows/arm64": "win_arm64",
}

const wheelMetadata = `Metadata-Version: 2.4
Name: perceptron
Version: %s
Summary: The single-layer perceptron as a scikit-learn estimator, with proofs of separability
License-File: LICENSE
License-File: THIRD-PARTY-NOTICES.txt
Classifier: Typing :: Typed
Requires-Python: >=3.10
Requires-Dist: numpy
Requires-Dist: scipy
Requires-Dist: scikit-learn>=1.6
`

// pythonVersion returns a version as PEP 440 writes it: v1.2.3 is 1.2.3, and whatever follows is a local label.
func pythonVersion(version string) string {
	number, label := "0", version
	if match := regexp.MustCompile(`^v(\d+(?:\.\d+)*)(.*)$`).FindStringSubmatch(version); match != nil {
		number, label = match[1], match[2]
	}
	parts := regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(label), -1)
	return strings.TrimSuffix(number+"+"+strings.Join(parts, "."), "+")
}

// wheel returns the Python package with one platform's program inside it, and a script that pip puts on the PATH.
func (r *release) wheel(platform string, program, notices file) (file, error) {
	version := pythonVersion(r.version)
	stem := "perceptron-" + version
	info := stem + ".dist-info/"
	sources := os.DirFS(filepath.Join(r.root, "python"))
	paths, _ := fs.Glob(sources, "perceptron/*.py")
	var files []file
	for _, path := range append(paths, "perceptron/py.typed", "_perceptron_command.py") {
		data, err := fs.ReadFile(sources, path)
		if err != nil {
			return file{}, err
		}
		files = append(files, file{path, 0o644, data})
	}
	licence, err := os.ReadFile(filepath.Join(r.root, "LICENSE"))
	if err != nil {
		return file{}, err
	}
	description := "Wheel-Version: 1.0\nGenerator: releaser\nRoot-Is-Purelib: false\n"
	for tag := range strings.SplitSeq(wheelPlatforms[platform], ".") {
		description += "Tag: py3-none-" + tag + "\n"
	}
	files = append(files,
		file{"perceptron/bin/" + program.path, program.mode, program.data},
		file{info + "entry_points.txt", 0o644, []byte("[console_scripts]\nperceptron = _perceptron_command:main\n")},
		file{info + "licenses/LICENSE", 0o644, licence},
		file{info + "licenses/" + notices.path, 0o644, notices.data},
		file{info + "METADATA", 0o644, fmt.Appendf(nil, wheelMetadata, version)},
		file{info + "WHEEL", 0o644, []byte(description)},
	)
	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.path, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	files = append(files, file{info + "RECORD", 0o644, append(record, info+"RECORD,,\n"...)})
	var archive bytes.Buffer
	err = packZip(&archive, "", files, r.date)
	return file{stem + "-py3-none-" + wheelPlatforms[platform] + ".whl", 0o644, archive.Bytes()}, err
}

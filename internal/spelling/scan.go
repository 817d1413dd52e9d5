package spelling

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"unsafe"
)

// Overread is how far past a line end the scanners may look.
const Overread = 32

// ScanDigits returns the value of the digits that data[at:] starts with, up to eight, and their number.
func ScanDigits(data []byte, at int) (value uint64, n int) {
	const ones = 0x0101010101010101
	x := binary.LittleEndian.Uint64(data[at:]) ^ '0'*ones
	n = bits.TrailingZeros64((x+(0x80-10)*ones|x)&(0x80*ones)) >> 3
	// Join neighbours: digits to pairs, pairs to fours, fours to eight.
	x = (x << (64 - 8*uint(n))) * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	x = x * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return x * (10000<<32 + 1) >> 32, n
}

// ScanNumber reads the plain number at data[at:], and returns where it ends. It gives up, with end
// 0, on anything else. Rounded is as in IsRounded. Data has a line end, then Overread bytes.
func ScanNumber(data []byte, at int, mark byte) (value float64, end int, rounded bool) {
	var negative uint64
	if data[at] == '-' {
		negative = 1
	}
	first := at + int(negative)
	var mantissa uint64
	for end = first; IsDigit(data[end]); end++ {
		mantissa = 10*mantissa + uint64(data[end]-'0')
	}
	digits, power := end-first, 0
	if data[end] == mark {
		end++
		for {
			part, n := ScanDigits(data, end)
			mantissa = mantissa*wholePowers[n] + part
			end, power = end+n, power-n
			if n < 8 {
				break
			}
		}
		digits -= power
	}
	if data[end]|0x20 == 'e' {
		sign := data[end+1]
		if end++; sign == '-' || sign == '+' {
			end++
		}
		exponent, n := ScanDigits(data, end)
		if n == 0 || n == 8 {
			return 0, 0, false
		}
		if end += n; sign == '-' {
			power -= int(exponent)
		} else {
			power += int(exponent)
		}
	}
	if uint(digits-1) < 15 && uint(-power) < uint(len(powers)) {
		value = float64(int64(mantissa)) / powers[-power]
	} else if value, rounded = longNumber(data[first:end], mantissa, digits, power); value < 0 {
		return 0, 0, false
	}
	return math.Float64frombits(math.Float64bits(value) | negative<<63), end, rounded
}

// longNumber finishes ScanNumber for text, which has no sign. It returns -1 to give up.
func longNumber(text []byte, mantissa uint64, digits, power int) (value float64, rounded bool) {
	if digits == 0 {
		return -1, false
	}
	for _, c := range text {
		if digits <= 19 || c > '0' {
			break
		}
		if c == '0' {
			digits--
		}
	}
	if digits > 19 { // The mantissa has overflowed.
		return -1, false
	}
	value, ok := exact(mantissa, power)
	if !ok {
		var err error
		if value, err = strconv.ParseFloat(unsafe.String(&text[0], len(text)), 64); err != nil {
			return -1, false
		}
	}
	return value, losesDigits(mantissa, power, value)
}

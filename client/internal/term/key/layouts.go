package key

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Each layout has what the keys in usPlaces type on it. A space leaves a key out.
const usPlaces = "qwertyuiop" + "asdfghjkl" + "zxcvbnm"

var layouts = []string{
	"йцукенгшщз" + "фывапролд" + "ячсмить", // Russian
	"          " + " і       " + "       ", // Ukrainian, where it adds to that
	" ςερτυθιοπ" + "ασδφγηξκλ" + "ζχψωβνμ", // Greek
	" 'קראטוןםפ" + "שדגכעיחלך" + "זסבהנמצ", // Hebrew
	"ضصثقفغعهخح" + "شسيبلاتنم" + "ئءؤر ىة", // Arabic
	"          " + "  ی      " + "ظطز ذدپ", // Persian, where it adds to that
	"ๆไำพะัีรนย" + "ฟหกดเ้่าส" + "ผปแอิืท", // Thai
	"ौैाीूबहगदज" + "ोे्िुपरकत" + "ॆंमनवलस", // Hindi (InScript)
	"ქწერტყუიოპ" + "ასდფგჰჯკლ" + "ზხცვბნმ", // Georgian
	"ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣ" + "ㄇㄋㄎㄑㄕㄘㄨㄜㄠ" + "ㄈㄌㄏㄒㄖㄙㄩ", // Zhuyin
}

// usKeys has, for a character, the keys that type it, by their names on the US layout.
var usKeys = func() map[rune]string {
	keys := map[rune]string{
		'あ': "a", 'い': "i", 'う': "u", 'え': "e", 'お': "o", // Japanese, typed in romaji
		'わ': "wa", 'さ': "sa", 'だ': "da", 'は': "ha", 'か': "ka",
		'ư': "w", 'đ': "d", // Vietnamese, typed in Telex
		'׳':      "w",                  // Hebrew, in its newer standard
		'\u111a': "fg", '\u1121': "qt", // the two Hangul pairs that decompose to none of the runs below
	}
	for _, layout := range layouts {
		for i, char := range []rune(layout) {
			if char != ' ' {
				keys[char] = usPlaces[i : i+1]
			}
		}
	}
	// These are runs of consecutive characters.
	const digits = "0 1 2 3 4 5 6 7 8 9"
	for first, run := range map[rune]string{
		'\u1100': "r r s e e f a q q t t d w w c z x v g",                            // Hangul: the first consonants,
		'\u1161': "k o i o j p u p h hk ho hl y n nj np nl b m ml l",                 // the vowels,
		'\u11a8': "r r rt s sw sg e f fr fa fq ft fx fv fg a q qt t t d w c z x v g", // and the last consonants
		'\u0660': digits, '\u06f0': digits, '\u0966': digits, '\u0e50': digits,       // Arabic, Persian, Hindi and Thai
	} {
		for i, typed := range strings.Fields(run) {
			keys[first+rune(i)] = typed
		}
	}
	return keys
}()

// fold undoes Shift, Caps Lock and an input method's full-width forms.
func (k Key) fold() Key {
	if k <= None {
		return k
	}
	if folded := width.LookupRune(rune(k)).Folded(); folded != 0 {
		k = Key(folded)
	}
	return Key(unicode.ToLower(rune(k)))
}

// onUSLayout returns the keys that were pressed to type k, or k itself if they are not known.
func (k Key) onUSLayout() (keys []Key) {
	chars := []rune{rune(k)}
	if k > None && unicode.Is(unicode.Hangul, rune(k)) {
		chars = []rune(norm.NFKD.String(string(k))) // an input method joins up to five keys into a syllable
	}
	for _, char := range chars {
		for _, us := range usKeys[char] {
			keys = append(keys, Key(us))
		}
	}
	if keys == nil {
		return []Key{k}
	}
	return keys
}

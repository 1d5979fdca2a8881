//! Decimal digits in any script.

/// The zero of each script's ten digits, which Unicode keeps in a row.
const ZEROS: [u32; 37] = [
    0x30, 0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66,
    0xde6, 0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90,
    0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
];

/// `c`, or the ASCII digit of the same value.
pub fn to_ascii(c: char) -> char {
    let value = ZEROS.iter().map(|zero| u32::from(c).wrapping_sub(*zero)).find(|&value| value < 10);
    value.and_then(|value| char::from_digit(value, 10)).unwrap_or(c)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_row_is_ten_digits() {
        for digit in super::ZEROS.iter().flat_map(|&zero| zero..zero + 10) {
            assert!(char::from_u32(digit).unwrap().is_numeric(), "{digit:x}");
        }
        assert_eq!("٥۰२๗x".chars().map(super::to_ascii).collect::<String>(), "5027x");
    }
}

//! Unpacks the API viewer's files from Swagger UI's archive, for the binary to embed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "server")]
    unpack_viewer().expect("the archive is fixed, and the folder is cargo's own");
}

#[cfg(feature = "server")]
fn unpack_viewer() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    let archive = rawzip::ZipArchive::from_slice(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED)?;
    let mut entries = archive.entries();
    while let Some(entry) = entries.next_entry()? {
        let path = entry.file_path().try_normalize()?;
        let name = match path.as_str().split_once('/') {
            Some((_release, "dist/swagger-ui-bundle.js")) => "swagger-ui-bundle.js",
            Some((_release, "dist/swagger-ui.css")) => "swagger-ui.css",
            Some((_release, "LICENSE")) => "swagger-ui-license.txt",
            Some((_release, "NOTICE")) => "swagger-ui-notice.txt",
            _ => continue,
        };
        let packed = archive.get_entry(entry.wayfinder())?.data();
        let path = folder.join(name);
        if entry.compression_method() == rawzip::CompressionMethod::STORE {
            std::fs::write(path, packed)?;
        } else {
            let mut unpacked = flate2::bufread::DeflateDecoder::new(packed);
            std::io::copy(&mut unpacked, &mut std::fs::File::create(path)?)?;
        }
    }
    Ok(())
}

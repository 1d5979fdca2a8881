//! Unpacks the API viewer's files from Swagger UI's archive, for the binary to embed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "app")]
    unpack_viewer().expect("the archive is fixed, and the folder is cargo's own");
}

#[cfg(feature = "app")]
fn unpack_viewer() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    let archive = std::io::Cursor::new(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED);
    let mut archive = zip::ZipArchive::new(archive)?;
    for (path, name) in [
        ("dist/swagger-ui-bundle.js", "swagger-ui-bundle.js"),
        ("dist/swagger-ui.css", "swagger-ui.css"),
    ] {
        let mut packed = archive.by_name(&format!("swagger-ui-5.32.6/{path}"))?;
        std::io::copy(&mut packed, &mut std::fs::File::create(folder.join(name))?)?;
    }
    Ok(())
}

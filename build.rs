//! Unpacks the API viewer's files from Swagger UI's archive, for the binary to embed.

use std::error::Error;
use std::fs::File;
use std::io::Cursor;
use std::path::PathBuf;

const WANTED: [(&str, &str); 2] = [
    ("dist/swagger-ui-bundle.js", "swagger-ui-bundle.js"),
    ("dist/swagger-ui.css", "swagger-ui.css"),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    let mut archive =
        zip::ZipArchive::new(Cursor::new(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED))?;
    for (path, name) in WANTED {
        let mut packed = archive.by_name(&format!("swagger-ui-5.32.6/{path}"))?;
        std::io::copy(&mut packed, &mut File::create(folder.join(name))?)?;
    }
    Ok(())
}

// A React component that names what its camera sees. The first statement is for Next.js.
"use client";

import { createRecognizer } from "kinelet";
import { useEffect, useState } from "react";

export default function Actions() {
  const [text, setText] = useState("Wave at your camera");
  useEffect(() => {
    let isMounted = true;
    const show = ({ message }) => isMounted && setText(message);
    const loading = createRecognizer();
    loading
      .then((recognizer) => {
        recognizer.on("action", ({ label }) => setText(label));
        recognizer.on("error", show);
        return isMounted && recognizer.start();
      })
      .catch(show);
    return () => {
      isMounted = false;
      loading.then((recognizer) => recognizer.dispose(), show);
    };
  }, []);
  return <h1>{text}</h1>;
}

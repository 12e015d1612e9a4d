// A crowd in react-three-fiber. StrictMode mounts it twice, and each mount cleans up after itself.
import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { StrictMode, useEffect, useRef, useState, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { buildHills, createWorld, disposeWorld, groundFromMesh, loadMannequin } from 'surefoot';
import { spawn, update, wander, type World } from 'surefoot';
import { CrowdMesh } from 'surefoot/three';

// Characters and grounds are plain data, which any number of worlds can share.
const level = buildHills(30);
const ground = groundFromMesh(level);
const character = await loadMannequin();

function Crowd({ count }: { count: number }): null {
  const scene = useThree((state) => state.scene);
  const running = useRef<World>(undefined);
  useFrame((_, dt) => running.current && update(running.current, dt));

  useEffect(() => {
    const mounting = createWorld({ capacity: count, ground }).then((world) => {
      for (let i = 0; i < count; i++) {
        const walker = spawn(world, character, { position: [i - count / 2, 0, i % 3] });
        wander(world, walker, { centre: [0, 0, 0], radius: 6 });
      }
      const mesh = new CrowdMesh(world, character);
      scene.add(mesh);
      running.current = world;
      return { world, mesh };
    });
    return () =>
      void mounting.then(({ world, mesh }) => {
        if (running.current === world) running.current = undefined;
        mesh.dispose();
        disposeWorld(world);
      });
  }, [scene, count]);
  return null;
}

function App(): ReactNode {
  const [shown, setShown] = useState(true);
  return (
    <>
      <label style={{ position: 'fixed', zIndex: 1 }}>
        <input type="checkbox" checked={shown} onChange={() => setShown(!shown)} /> Crowd
      </label>
      <Canvas camera={{ position: [0, 4, 9], fov: 45 }}>
        <hemisphereLight args={['white', 'gray', 3]} />
        <primitive object={level} />
        {shown && <Crowd count={12} />}
      </Canvas>
    </>
  );
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

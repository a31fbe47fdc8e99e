-- Keeps a count of the parts in store.
with Ada.Text_IO;
procedure Stock is
   type Part is record
      Count : Integer;
   end record;
   Parts : array (1 .. 3) of Part;

   function Total (Last : Integer) return Integer is
      Sum : Integer := 0;
   begin
      for K in Parts'First .. Last loop
         case Parts (K).Count is
            when 0 => null;
            when others =>
               Sum := Sum + 1;
               Sum := Sum * 2;
         end case;
      end loop;
      return Sum;
   end Total;
begin
   if Total (2) > 1 then
      Ada.Text_IO.Put ('(');
   elsif Total (3) > 1 then
      null;
   end if;
exception
   when Constraint_Error => null;
end Stock;
